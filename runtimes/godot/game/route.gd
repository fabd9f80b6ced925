extends RefCounted
## The way through a level that its proof found. Its points are places where the player may safely be put.

const Player := preload("player.gd")
const Sight := preload("sight.gd")
const World := preload("world.gd")
const NEAR := 2.0
const SAME_STOREY := 1.0
const NONE := -1

## The last point that the player has stood near, or null.
var safe_ground: Variant = null

var _world: World
var _points: PackedVector3Array
var _puzzles: Array[String]  # in the order in which the route solves them
var _puzzle_points: PackedInt32Array  # from which each is solved


func _init(world: World) -> void:
	_world = world
	for step: Dictionary in world.level.get("route", []):
		if step.has("to"):
			_points.append(Vector3(step.to[0], step.to[1], step.to[2]))
		elif step.has("solve"):
			_puzzles.append(step.solve)
			_puzzle_points.append(_points.size() - 1)


## Notes the point that the player stands near, unless it would take them past something that is still shut.
func follow(player: Player, sight: Sight) -> void:
	if not player.is_standing:
		return
	var earned := _last_earned()
	var least := NEAR
	for index in _points.size():
		var way := _points[index] - player.global_position
		if way.length() > least or absf(way.y) > SAME_STOREY:
			continue
		var is_open := index <= earned or not player.test_move(player.global_transform.translated(Vector3.UP * 0.1), way)
		if is_open and sight.sees(_points[index] + Vector3.UP * player.eye_height):
			least = way.length()
			safe_ground = _points[index]


## The id of the first room on the route that is not solved, or else of the last. It is empty without a route.
func next_room() -> String:
	for id in _puzzles:
		if not _is_open(id):
			return id
	return _puzzles[-1] if _puzzles else ""


## The point from which a room is solved. It is null unless the rooms before it on the route are solved.
func point_of(id: String) -> Variant:
	var place := _puzzles.find(id)
	return _point(_puzzle_points[place]) if place != NONE and _puzzle_points[place] <= _last_earned() else null


## The ids of the rooms that are solved before this one.
func before(id: String) -> Array[String]:
	var order := _puzzles if id in _puzzles else _world.ids
	return order.slice(0, order.find(id))


func _last_earned() -> int:
	for place in _puzzles.size():
		if not _is_open(_puzzles[place]):
			return _puzzle_points[place]
	return _points.size() - 1


func _is_open(id: String) -> bool:
	return _world.rooms.has(id) and _world.rooms[id].is_door_open


func _point(index: int) -> Variant:
	if index == NONE:
		return null
	return _points[index]
