"""The Blender half. Importing it loads no bpy, so that the command line can read `look`."""


def register() -> None:
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
