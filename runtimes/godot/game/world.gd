extends Node3D
## Holds what is played: the level that contents.json names, or else one of its rooms at a time.

## How far a mesh may move in play.
enum Motion { NONE, IN_ROOM, DOOR, ANYWHERE }

const Room := preload("../puzzle_rooms/room.gd")
const CONTENTS := "res://game/contents.json"
const FALL := 6.0  # metres under the lowest thing, at which a player has left the world
const FLOOR_MARGIN := 1.5
const FLOOR_THICKNESS := 0.3
const FLOOR_GAP := 0.02  # keeps a spare floor under what lies on the ground

## The ids of all rooms, in order.
var ids: Array[String]
## The rooms that are loaded, by id.
var rooms := {}
## The level, or the one room.
var scene: Node3D
## The `export` of the level's sidecar. It is empty without a level.
var level := {}
## The plan by which the level was laid.
var plan := ""
## The artist's `title`, `opening` and `ending`, as far as they wrote any.
var words := {}
var is_level: bool:
	get:
		return _level_path != ""
var spawn: Node3D
var finish: Node3D
## The height under which nothing is left to land on.
var lowest := 0.0

var _level_path: String
var _paths := {}  # of the rooms' scenes, by id
var _titles := {}


func _init() -> void:
	var contents := read_json(CONTENTS)
	_level_path = contents.get("level", "")
	words = contents.get("words", {})
	if is_level:
		var sidecar := read_json(_level_path.get_basename() + ".json")
		level = sidecar.get("export", {})
		plan = sidecar.get("plan", "placed")
		words = level.get("words", words)
	for entry: Dictionary in contents.get("rooms", []):
		if ResourceLoader.exists(entry.scene):
			_paths[entry.id] = entry.scene
			ids.append(entry.id)


## Reads the JSON object in a file. Any other file, or none, gives an empty one.
static func read_json(path: String) -> Dictionary:
	var json := JSON.new()
	var is_read := FileAccess.file_exists(path) and json.parse(FileAccess.get_file_as_string(path)) == OK
	return json.data if is_read and json.data is Dictionary else {}


func load_level() -> void:
	_load(_level_path)
	ids.assign(rooms.keys())
	spawn = scene.find_child("Spawn", true, false)
	finish = scene.find_child("Finish", true, false)


func load_room(id: String) -> void:
	_load(_paths[id])
	spawn = scene.find_child("Entrance", true, false)
	_complete_floor(scene)


## Reads the table in the sidecar of a room that need not be loaded.
func table_of(id: String) -> Room.Table:
	return rooms[id].table if rooms.has(id) else Room.Table.new(_paths[id].get_basename() + ".json")


func title() -> String:
	return tr(words.get("title", ProjectSettings.get_setting("application/config/name").capitalize()))


func title_of(id: String) -> String:
	if not _titles.has(id):
		_titles[id] = table_of(id).words.get("title", "")
	return tr(_titles[id])


func is_optional(id: String) -> bool:
	return level.get("rooms", []).any(func(room: Dictionary) -> bool: return room.id == id and room.get("optional", false))


## Gives the [enum Motion] of each mesh that may move or vanish.
func moving_meshes() -> Dictionary:
	var moving := {}
	var model := scene.get_node("Model")
	_note_motion(moving, model, _names_in(level.get("gates", [])), Motion.ANYWHERE)
	for room: Room in rooms.values():
		_note_motion(moving, room, room.table.nodes, Motion.IN_ROOM)
		_note_motion(moving, room, room.table.door.map(func(view: Room.Table.View) -> String: return view.node), Motion.DOOR)
	return moving


func _note_motion(moving: Dictionary, model: Node, names: Array, motion: Motion) -> void:
	for node: Node3D in model.find_children("*", "Node3D", true, false):
		if String(node.name) in names:
			for mesh in Room.meshes_of(node):
				moving[mesh] = motion


## Lists every `node` in a part of a sidecar.
func _names_in(data: Variant) -> Array:
	var names := [data.node] if data is Dictionary and data.has("node") else []
	if data is Dictionary or data is Array:
		for item: Variant in data.values() if data is Dictionary else data:
			names += _names_in(item)
	return names


func _load(path: String) -> void:
	if scene:
		remove_child(scene)
		scene.queue_free()
	scene = (load(path) as PackedScene).instantiate()
	add_child(scene)
	rooms.clear()
	for room: Room in get_tree().get_nodes_in_group("puzzle_rooms"):
		rooms[room.puzzle_id] = room
	lowest = _lowest_point() - FALL


func _lowest_point() -> float:
	var height := 0.0
	for mesh: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		height = minf(height, (mesh.global_transform * mesh.get_aabb()).position.y)
	for collider: CollisionShape3D in scene.find_children("*", "CollisionShape3D", true, false):
		height = minf(height, collider.global_position.y)
		if collider.shape is ConcavePolygonShape3D:  # it may be far from its origin, and not be drawn
			for point: Vector3 in collider.global_transform * (collider.shape.get_faces() as PackedVector3Array):
				height = minf(height, point.y)
	return height


## Gives a room without a shell a floor of its own size, and one without a porch a step behind its door.
func _complete_floor(room: Room) -> void:
	var area := Rect2(room.bounds.position.x, room.bounds.position.z, room.bounds.size.x, room.bounds.size.z)
	if not room.find_child("Shell", true, false):
		_add_floor(room, area.grow(FLOOR_MARGIN))
	elif not room.find_child("Porch_*", true, false):
		_add_floor(room, Rect2(-FLOOR_MARGIN, -FLOOR_MARGIN, 2 * FLOOR_MARGIN, FLOOR_MARGIN))


func _add_floor(room: Room, area: Rect2) -> void:
	var box := BoxMesh.new()
	box.size = Vector3(area.size.x, FLOOR_THICKNESS, area.size.y)
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.3, 0.32, 0.36)
	box.material = material
	var slab := MeshInstance3D.new()
	slab.mesh = box
	slab.position = Vector3(area.get_center().x, -FLOOR_THICKNESS / 2 - FLOOR_GAP, area.get_center().y)
	slab.create_convex_collision()
	room.add_child(slab)
