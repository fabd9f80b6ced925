extends RefCounted
## Remembers where in a level the player has been, and puts them at a room or on safe ground.

const Player := preload("player.gd")
const Progress := preload("progress.gd")
const Room := preload("../puzzle_rooms/room.gd")
const Route := preload("route.gd")
const Sight := preload("sight.gd")
const World := preload("world.gd")

var _player: Player
var _world: World
var _progress: Progress
var _route: Route


func _init(player: Player, world: World, progress: Progress) -> void:
	_player = player
	_world = world
	_progress = progress
	_route = Route.new(world)


## Whether the player has been at a room, or the way to it is known to be open.
func can_go_to(id: String) -> bool:
	return _progress.place_of(id) != null or _route.point_of(id) != null


## Puts the player where they first came to a room, or else at its entrance.
func go_to(id: String) -> void:
	if _progress.place_of(id) != null:
		_stand(_progress.place_of(id))
	elif _world.plan == "placed" and can_go_to(id):  # the artist's own walls may part the entrance from the puzzle
		_stand_facing(_route.point_of(id), _world.rooms[id])
	else:
		_player.stand_at(_world.rooms[id].find_child("Entrance", true, false))


## Solves the rooms that come before this one, and goes there.
func skip_to(id: String) -> void:
	for earlier in _route.before(id):
		_world.rooms[earlier].skip()
	go_to(id)


func go_to_safe_ground() -> void:
	if _route.safe_ground == null:
		_player.stand_at(_world.spawn)
	else:
		_player.put_at(_route.safe_ground)


## Puts the player where they left off, or at the next room if the level has changed since.
func resume() -> void:
	_route.safe_ground = null
	var next := _route.next_room()
	if _progress.place_of("") != null:
		_stand(_progress.place_of(""))
	elif _progress.has_begun and next and can_go_to(next):
		go_to(next)


## Notes safe ground, the place to resume at, and where the player first came to the room that they attend to.
func note_places(room: Room, sight: Sight, is_at_finish: bool) -> void:
	_route.follow(_player, sight)
	if not is_at_finish:
		_progress.note_place("", _player.global_transform)
	if room and _progress.place_of(room.puzzle_id) == null:
		_progress.note_place(room.puzzle_id, _player.global_transform)


func _stand(place: Transform3D) -> void:
	_player.put_at(place.origin)
	_player.rotation.y = place.basis.get_euler().y


func _stand_facing(point: Vector3, faced: Room) -> void:
	var way := (faced.parts[0] if faced.parts else faced).global_position - point
	_stand(Transform3D(Basis(Vector3.UP, atan2(-way.x, -way.z)), point))
