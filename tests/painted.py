"""Gives props materials, and reads what an engine would show of the model that comes back."""

import bpy
import numpy as np

from puzzle_rooms.addon.export.materials.nodes import IMAGE, nodes_behind, shader_of

RED = (1, 0, 0, 1)
GREEN = (0, 1, 0, 1)
BLUE = (0, 0, 1, 1)
WHITE = (1, 1, 1, 1)


def wear(obj, *materials):
    for material in materials:
        obj.data.materials.append(material)
    return obj


def add(material, kind, **settings):
    node = material.node_tree.nodes.new(kind)
    for name, value in settings.items():
        setattr(node, name, value)
    return node


def feed(material, socket, kind, output=0, **settings):
    """Links a new node to an input of the material's shader."""
    node = add(material, kind, **settings)
    material.node_tree.links.new(node.outputs[output], shader_of(material).inputs[socket])
    return node


def surface(material, kind):
    """Puts a new node in the place of the material's shader."""
    node = add(material, kind)
    material.node_tree.links.new(node.outputs[0], material.node_tree.get_output_node("ALL").inputs[0])
    return node


def add_image(material, rows):
    """Adds a texture in which each colour of these rows, from the bottom up, is a square of eight pixels."""
    pixels = np.array(rows, np.float32).repeat(8, axis=0).repeat(8, axis=1)
    image = bpy.data.images.new(material.name, pixels.shape[1], pixels.shape[0], alpha=True)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    return add(material, "ShaderNodeTexImage", image=image)


def paint_corners(obj, name, colour):
    colours = obj.data.color_attributes.new(name, "FLOAT_COLOR", "CORNER")
    colours.data.foreach_set("color", colour * len(colours.data))


def tint(obj):
    """Returns the first vertex colour of each face."""
    layers = obj.data.color_attributes
    if not layers:
        return np.ones((len(obj.data.polygons), 3))
    places = [face.loop_start if layers[0].domain == "CORNER" else face.vertices[0] for face in obj.data.polygons]
    return np.array([layers[0].data[place].color[:3] for place in places])


def shown(obj, name):
    """Returns the linear value that each face has for one input of its shader, with textures on the first UV map."""
    mesh = obj.data
    return np.array([_value(mesh, face, name) for face in mesh.polygons])


def _value(mesh, face, name):
    socket = shader_of(mesh.materials[face.material_index]).inputs[name]
    nodes = nodes_behind(socket)
    image = next((node.image for node in nodes if node.type == IMAGE), None)
    if image is None:
        factors = [each for node in nodes if node.type == "MIX" for each in node.inputs[6:8] if not each.is_linked]
        return np.ravel((factors or [socket])[0].default_value)[:3] if factors or not nodes else np.ones(3)
    uv = np.mean([mesh.uv_layers[0].uv[corner].vector for corner in face.loop_indices], axis=0) % 1
    x, y = (uv * image.size).astype(int)
    start = 4 * (y * image.size[0] + x)
    pixel = np.array(image.pixels[start : start + 4])
    if name.endswith("Color"):
        return np.where(pixel <= 0.04045, pixel / 12.92, ((pixel + 0.055) / 1.055) ** 2.4)[:3]
    channel = name if name == "Alpha" else socket.links[0].from_socket.name
    return pixel[[{"Green": 1, "Blue": 2, "Alpha": 3}.get(channel, 0)]]
