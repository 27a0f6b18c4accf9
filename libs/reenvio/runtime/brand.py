"""The name, logo and colour that sellers see in the dashboard and in mails."""

from dataclasses import dataclass

from reenvio.runtime.colors import Color
from reenvio.runtime.errors import Fatal
from reenvio.runtime.logos import Logo, read_logo
from reenvio.runtime.settings import Settings

OWN_NAME = "Reenvio"


@dataclass(frozen=True)
class Brand:
    """With no arguments, it is Reenvio's own."""

    name: str = OWN_NAME
    logo: Logo | None = None
    color: Color | None = None

    @classmethod
    def read(cls, settings: Settings) -> "Brand":
        """Raise Fatal if the logo is not an image. Only the roles that show it need the file."""
        try:
            logo = read_logo(settings.brand_logo_file) if settings.brand_logo_file else None
        except (ValueError, OSError) as error:
            raise Fatal(f"REENVIO_BRAND_LOGO_FILE is wrong: {error}") from None
        return cls(settings.brand_name or OWN_NAME, logo, settings.brand_color)

    @property
    def is_renamed(self) -> bool:
        return self.name != OWN_NAME
