class Nowhere:
    """An archive with nothing in it."""

    get = put = staticmethod(lambda *_: None)
    find = keys = staticmethod(lambda *_: {})
