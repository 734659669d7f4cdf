"""Takes the place of `sokol` in a program that Sokol itself runs, where its calls do nothing."""


class Nothing:
    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: object, **_options: object) -> "Nothing":
        return self


__getattr__ = Nothing().__getattr__
