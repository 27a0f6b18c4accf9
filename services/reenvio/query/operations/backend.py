"""`Backend`, which holds the parts that operations work with. An operation that needs only one or two takes those."""

from reenvio.controls.follower import Controls
from reenvio.directory.directory import Directory
from reenvio.history.session import History
from reenvio.kafka.connection import Kafka
from reenvio.query.operations.access.auditor import Auditor
from reenvio.query.operations.access.operator_tokens import OperatorTokens
from reenvio.query.operations.access.rate_limit import RateLimiter
from reenvio.query.operations.access.spent_tokens import SpentTokens
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.controls.backlog_sizes import ReportedBacklog
from reenvio.query.operations.controls.pipeline_status import pipeline_status
from reenvio.query.operations.history.lag import HistoryLag
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.idempotency_keys import IdempotencyKeys
from reenvio.query.operations.publishing.catalogue import Catalogue
from reenvio.runtime.settings import Settings
from reenvio.runtime.traces.spans import Tracer


class Backend:
    def __init__(
        self,
        settings: Settings,
        kafka: Kafka,
        directory: Directory,
        controls: Controls,
        history: History,
        tracer: Tracer | None = None,
    ) -> None:
        self.settings = settings
        self.kafka = kafka
        self.tracer = tracer
        self.controls = controls
        self.accounts = AccountStore(settings, directory, controls)
        self.history = SharedHistory(history, kafka)
        self.history_lag = HistoryLag(kafka, history)
        self.audit = Auditor(kafka)
        self.catalogue = Catalogue(kafka)
        self.tokens = OperatorTokens(kafka, settings.admin_token)
        self.spent_tokens = SpentTokens(kafka, directory)
        self.sign_ins = RateLimiter(rate=0.5, burst=20_000)  # by account; each sign-out is remembered for hours
        self.long_searches = RateLimiter(rate=0.05, burst=10)  # by account; each may take a second of CPU
        self.idempotency_keys = IdempotencyKeys(kafka)
        self.backlog = ReportedBacklog(kafka)
        self.pipeline = pipeline_status(kafka, self.backlog, settings.delivery_timeout)
