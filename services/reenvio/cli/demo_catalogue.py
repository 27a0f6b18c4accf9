"""The demo's event types, and the made-up Pix, card and boleto charges of their examples. Amounts are in centavos."""

from typing import Any

_BUYER = {"name": "Cliente de Demonstração", "email": "cliente@example.com", "document": "00000000000"}

_PIX = {
    "id": "ch_example_pix",
    "amount": 1990,
    "currency": "BRL",
    "method": "pix",
    "customer": _BUYER,
    "pix": {"txid": "7f3c9a1e5b2d4c68a0e1f2b3c4d5e6f7", "expires_at": "2026-03-01T16:00:00Z"},
}
_CARD = {
    "id": "ch_example_card",
    "amount": 24900,
    "currency": "BRL",
    "method": "credit_card",
    "customer": _BUYER,
    "card": {"brand": "visa", "last4": "4242", "installments": 3},
}
_BOLETO = {
    "id": "ch_example_boleto",
    "amount": 8750,
    "currency": "BRL",
    "method": "boleto",
    "customer": _BUYER,
    "boleto": {"digitable_line": "00090.00001 00000.000000 00000.000000 0 00000000008750", "due_date": "2026-03-04"},
}
_PAID_PIX = {"amount": 14990, "pix": {"end_to_end_id": "E00000000202603011502a1B2c3D4e5F"}}

# By status: its description, and an example of a charge that has it.
STATUSES: dict[str, tuple[str, dict[str, Any]]] = {
    "pending": ("A Pix code or a boleto was issued, and is waiting for the buyer.", _PIX),
    "authorized": ("A card's issuer reserved the amount, which has yet to be captured.", _CARD),
    "paid": ("The money arrived, so the order can ship.", _PIX | _PAID_PIX | {"paid_at": "2026-03-01T15:02:11Z"}),
    "failed": ("A card was declined.", _CARD | {"failure_code": "insufficient_funds"}),
    "expired": ("A Pix code or a boleto was not paid in time.", _BOLETO),
    "refunded": ("All or part of the amount went back to the buyer.", _CARD | {"refunded_amount": 24900}),
    "chargeback": ("The cardholder disputed the payment with the issuer.", _CARD | {"dispute_reason": "not_received"}),
}

# The charges that the demo publishes as it starts, each with the statuses that it goes through.
CHARGES: list[tuple[dict[str, Any], list[str]]] = [
    (_PIX, ["pending", "paid"]),
    (_CARD, ["paid", "refunded"]),
    (_BOLETO, ["pending"]),
]
