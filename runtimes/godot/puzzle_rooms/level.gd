extends Node3D
## Rooms, ways and gates between `Spawn` and `Finish`. It plays the gates of the level's sidecar, and has no player.

signal completed  ## Every room that is not optional has been solved.
signal gate_opened(gate: Node3D)  ## Not for a room's own door. Also when a restored position opens a gate.

const Gate := preload("gate.gd")
const Room := preload("room.gd")
const VERSION := 2

## If empty, the .json file beside the model of the child `Model`.
@export_file("*.json") var sidecar := ""

## In an order in which they can be solved.
var rooms: Array[Room]
## The node that stands for each gate that is no room's door.
var gates: Array[Node3D]:
	get:
		var nodes: Array[Node3D]
		nodes.assign(_gates.keys())
		return nodes
var is_complete: bool:
	get:
		return rooms.all(func(room: Room) -> bool: return room.is_door_open or is_optional(room))

var _gates := {}  # by their nodes
var _optional: Array[String]  # ids

@onready var spawn: Node3D = find_child("Spawn", true, false)
@onready var finish: Node3D = find_child("Finish", true, false)
@onready var _hall: Room = get_node_or_null("Hall")  # a hub of version 1 plays its seals as a room's moves


func _ready() -> void:
	rooms.assign($Rooms.get_children())
	if not _hall:
		_read(sidecar if sidecar else $Model.scene_file_path.get_basename() + ".json")
	for room in rooms:
		room.door_opened.connect(_on_door_opened.bind(room))
		room.restarted.connect(_settle)
		if room.is_door_open:
			_on_door_opened(room)
	_settle()


func is_optional(room: Room) -> bool:
	return _id_of(room) in _optional


func is_gate_open(gate: Node3D) -> bool:
	return _gates[gate].is_open


## What to call a gate in front of a player.
func gate_name(gate: Node3D) -> String:
	return _gates[gate].name


## The middle of a shut gate, in global space.
func gate_position(gate: Node3D) -> Vector3:
	return to_global(_gates[gate].position)


func _read(path: String) -> void:
	var file := JSON.new()
	if file.parse(FileAccess.get_file_as_string(path)) != OK or file.data is not Dictionary or file.data.get("version", INF) > VERSION:
		push_error("Puzzle Rooms cannot read the gates of %s. Export the level again." % path)
		return
	var nodes := {}
	for node in $Model.find_children("*", "Node3D", true, false):
		nodes.get_or_add(String(node.name), node)
	var ids: Array = file.data.export.rooms.map(func(room: Dictionary) -> String: return room.id)
	rooms.sort_custom(func(one: Room, other: Room) -> bool: return ids.find(_id_of(one)) < ids.find(_id_of(other)))
	for room: Dictionary in file.data.export.rooms:
		if room.get("optional", false):
			_optional.append(room.id)
	for entry: Dictionary in file.data.export.get("gates", []):
		var missing := Gate.nodes_of(entry).filter(func(node: String) -> bool: return not nodes.has(node))
		if missing:
			push_error("Puzzle Rooms cannot open %s: the model has no node %s." % [entry.name, missing[0]])
		else:
			_gates[nodes[entry.node]] = Gate.new(entry, nodes)


func _id_of(room: Room) -> String:
	return room.get_meta("level_id", room.puzzle_id)


## Ends what is under way, so that a restored game starts with its gates open.
func _settle() -> void:
	for gate: Gate in _gates.values():
		gate.settle()


func _on_door_opened(room: Room) -> void:
	if _hall:
		_hall.play(rooms.find(room))
	for node: Node3D in _gates:
		if _gates[node].count(_id_of(room)):
			gate_opened.emit(node)
	if is_complete and not is_optional(room):
		completed.emit()
