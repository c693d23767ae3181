"""Where the prompts, data and service unit that ship with the product are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
PROMPTS = _ROOT / "prompts"
SYSTEMD = _ROOT / "systemd"
