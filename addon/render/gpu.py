"""The GPU that Blender's preferences give to Cycles. Another Blender runs this file alone, so it imports only bpy."""

from typing import Any

import bpy

Device = tuple[str, str, bool]  # its id, its type, and whether it is ticked


def has_gpu() -> bool:
    """Tells whether a GPU is ticked and present. With no type chosen it asks no driver, since some crash then."""
    return bool(_preferences().has_active_device())


def statement_for_workers() -> str:
    """Returns Python that repeats this Blender's choice in one that has the factory settings.

    The choice of no GPU is repeated too, since on Apple silicon the factory's is Metal.
    """
    if "cycles" not in bpy.context.preferences.addons:
        return ""
    device_type = _preferences().get_compute_device_type()
    devices = [(each.id, each.type, each.use) for each in _preferences().devices]
    return f"import runpy; runpy.run_path({__file__!a})['choose']({device_type!a}, {devices!a})"


def choose(device_type: str, devices: list[Device]) -> None:
    """Sets the preferences of Cycles to this type of device and these devices."""
    preferences = _preferences()
    preferences.compute_device_type = device_type
    for device in devices:
        entry = preferences.devices.add()
        entry.id, entry.type, entry.use = device


def _preferences() -> Any:
    return bpy.context.preferences.addons["cycles"].preferences
