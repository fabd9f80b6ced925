extends RefCounted
## One gate of a level. It lights a seal for each of its rooms that is solved, and opens for good once enough are.

const SEAL_SECONDS := 0.4
const POSE_SIZE := 10  # position, quaternion and scale

var name: String
var position: Vector3  ## In the level's space.
var is_open := false

var _unsolved: Array  # ids
var _needed: int  # how many more
var _seconds: float
var _stops := {}  # by the node that moves
var _seals := {}  # by the id of their room
var _tweens: Array[Tween]


## The names of the nodes that an entry of the sidecar's `gates` refers to.
static func nodes_of(entry: Dictionary) -> Array:
	return ([entry] + entry.moves + entry.seals).map(func(each: Dictionary) -> String: return each.node)


func _init(entry: Dictionary, nodes: Dictionary) -> void:
	name = entry.name
	position = Vector3(entry.position[0], entry.position[1], entry.position[2])
	_unsolved = entry.rooms.duplicate()
	_needed = entry.needed
	_seconds = entry.seconds
	for move: Dictionary in entry.moves:
		_stops[nodes[move.node]] = _transforms(move.poses)
	for seal: Dictionary in entry.seals:
		_seals.get_or_add(seal.room, []).append(nodes[seal.node])
		nodes[seal.node].visible = false


## Counts a room as solved, and returns whether that opens the gate.
func count(room: String) -> bool:
	if room not in _unsolved:
		return false
	_unsolved.erase(room)
	_needed -= 1
	for light: Node3D in _seals.get(room, []):
		light.visible = true
		_glide(light, _grow.bind(light), SEAL_SECONDS)
	if _needed != 0:
		return false
	is_open = true
	for node: Node3D in _stops:
		_glide(node, _place.bind(node), _seconds)
	return true


## Has the parts that are under way jump to their ends.
func settle() -> void:
	for tween in _tweens:
		if tween.is_valid():
			tween.custom_step(_seconds + SEAL_SECONDS)
	_tweens.clear()


func _glide(node: Node3D, apply: Callable, seconds: float) -> void:
	var tween := node.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_method(apply, 0.0, 1.0, seconds)
	_tweens.append(tween)


func _grow(time: float, light: Node3D) -> void:
	light.scale = Vector3.ONE * lerpf(0.01, 1.0, smoothstep(0.0, 1.0, time))


func _place(time: float, node: Node3D) -> void:
	var stops: Array[Transform3D] = _stops[node]
	var travelled := smoothstep(0.0, 1.0, time) * (stops.size() - 1)
	var leg := mini(floori(travelled), stops.size() - 2)
	node.transform = stops[leg].interpolate_with(stops[leg + 1], travelled - leg)


static func _transforms(values: Array) -> Array[Transform3D]:
	var transforms: Array[Transform3D]
	for first in range(0, values.size(), POSE_SIZE):
		var pose := values.slice(first, first + POSE_SIZE)
		var turn := Basis(Quaternion(pose[3], pose[4], pose[5], pose[6]).normalized())
		var size := Basis.from_scale(Vector3(pose[7], pose[8], pose[9]))
		transforms.append(Transform3D(turn * size, Vector3(pose[0], pose[1], pose[2])))
	return transforms
