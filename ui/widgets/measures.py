"""Whether distances show in inches or centimetres. Every widget that shows words passes them through `shown`."""

from gm_assistant.distances import in_centimetres

_is_metric = False


def use(is_metric: bool) -> None:
    global _is_metric
    _is_metric = is_metric


def shown(text: str) -> str:
    return in_centimetres(text) if _is_metric else text
