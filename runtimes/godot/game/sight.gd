extends RefCounted
## Says what the player can reach and see. A level's proof assumes these rules, so a change here can make it false.

const Player := preload("player.gd")
const Room := preload("../puzzle_rooms/room.gd")
const World := preload("world.gd")
const PART_SIZE := 3.0  # metres by which a part may be nearer than its origin

var _player: Player
var _world: World


func _init(player: Player, world: World) -> void:
	_player = player
	_world = world


## The room of the part that the player aims at within reach, or null.
func aimed_room() -> Room:
	if not _player.is_standing:
		return null
	var from := _player.eyes.global_position
	var direction := -_player.eyes.global_basis.z
	var query := _ray(from, from + direction * _player.reach)
	query.collide_with_areas = true
	var hit := _space().intersect_ray(query)
	while hit:
		var room := _room_of(hit.collider)
		if room and _part_at(room, direction):
			return room
		if hit.collider is not Area3D:
			break
		query.exclude += [hit.rid]
		hit = _space().intersect_ray(query)
	return null


## Whether the standing player has one of the room's parts within reach and in sight.
func reaches(room: Room) -> bool:
	if not _player.is_standing:
		return false
	return aimed_room() == room or room.parts.any(_reaches_part.bind(room))


## The room that the player is inside, or else the one with the nearest part within reach and in sight, or null.
func nearest_room() -> Room:
	var eyes := _player.eyes.global_position
	for room: Room in _world.rooms.values():
		if room.bounds.has_point(room.to_local(eyes)):
			return room
	var nearest: Room = null
	var least := _player.reach
	for room: Room in _world.rooms.values():
		for part in room.parts:
			var distance := part.global_position.distance_to(eyes)
			if distance < least and _part_at(room, room.box_of(part).get_center() - eyes):
				least = distance
				nearest = room
	return nearest


func touches(finish: Node3D) -> bool:
	var point := finish.global_position + Vector3.UP * _player.eye_height
	var is_near := _player.eyes.global_position.distance_to(point) <= _player.finish_reach
	return _player.is_standing and is_near and sees(point)


## Whether no collider is between the eyes and a point.
func sees(point: Vector3) -> bool:
	return _space().intersect_ray(_ray(_player.eyes.global_position, point)).is_empty()


func _reaches_part(part: Node3D, room: Room) -> bool:
	var eyes := _player.eyes.global_position
	if part.global_position.distance_to(eyes) > _player.reach + PART_SIZE:
		return false
	var box := room.box_of(part)
	var points: Array[Vector3] = [box.get_center(), eyes.clamp(box.position, box.end).lerp(box.get_center(), 0.1)]
	for corner in 8:
		points.append(box.get_center().lerp(box.get_endpoint(corner), 0.7))
	return points.any(func(point: Vector3) -> bool: return _part_at(room, point - eyes) != null)


func _part_at(room: Room, direction: Vector3) -> Node3D:
	return room.pointer.part_within(_player.eyes.global_position, direction, _player.reach)


func _room_of(node: Node) -> Room:
	while node and not node.is_in_group("puzzle_rooms"):
		node = node.get_parent()
	return node as Room


func _ray(from: Vector3, to: Vector3) -> PhysicsRayQueryParameters3D:
	var query := PhysicsRayQueryParameters3D.create(from, to)
	query.exclude = [_player.get_rid()]
	return query


func _space() -> PhysicsDirectSpaceState3D:
	return _player.get_world_3d().direct_space_state
