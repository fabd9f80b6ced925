extends RefCounted
## Walks, jumps and drops a capsule by the rules that a level's proof assumes.
##
## The capsule stands where there is walkable ground under its foot, which is a disc round its axis. It gains height
## only by a step or a jump from there. `move_and_slide` would also let it hang on to trim and ride up steep slopes.
## It neither jumps from a crevice nor gets on or off a moving gate, since the proof cannot tell at what height that is.

const SKIN := 0.001
const TOLERANCE := 0.01  # of heights
const LONGEST_STRIDE := 0.065
const SQUEEZE := 0.1  # by which something must reach into the capsule for it to be stuck
const NO_GROUND := -INF
const FOOT_RAYS := 8
const SLIDES := 4


## Where a cast of the capsule ends.
class Cast:
	var end: Vector3
	var is_hit: bool
	var contact: Vector3
	var normal: Vector3
	var collider: Node3D
	var ground := NO_GROUND  # under the foot, if the capsule can stand there


var capsule := CapsuleShape3D.new()
var is_standing := false
## For how long it has hung in a crevice, from which it can only go back the way that it came.
var seconds_jammed := 0.0
## Whether it has got on to something that was moving already.
var has_boarded: bool:
	get:
		return _is_carried() and _footing.collider != _still_footing

var _foot := 0.1155
var _step := 0.3
var _overhang := 0.3
var _slope := 45.0
var _jump := 0.9
var _gravity := 9.8

var _body: CharacterBody3D
var _core := CapsuleShape3D.new()
var _contact := 0.0  # the height of what it stands on
var _ground := 0.0
var _rising := 0.0  # in metres a second
var _wedge: Cast  # where it last stood in a crack
var _footing: Cast  # where it last stood
var _still_footing: Node3D  # what it last stood on while that did not move
var _footing_pose: Transform3D  # of what it stood on


func _init(body: CharacterBody3D) -> void:
	_body = body
	capsule.radius = 0.33
	capsule.height = 1.7


func describe(player: Dictionary) -> void:
	var height: float = player.get("height", capsule.height)
	capsule.radius = player.get("radius", capsule.radius)
	capsule.height = height
	_core.radius = capsule.radius - SQUEEZE
	_core.height = height - 2 * SQUEEZE
	_foot = player.get("foot", _foot)
	_step = player.get("step", _step)
	_overhang = player.get("overhang", _overhang)
	_slope = player.get("slope", _slope)
	_jump = player.get("jump", _jump)
	_gravity = player.get("gravity", _gravity)


## Lets it drop on to a point, from high enough that it starts in no slope or step.
func put_at(point: Vector3) -> void:
	_body.global_position = point + Vector3.UP * 0.02
	for lift: float in [_overhang / 2, _overhang]:
		if _overlaps(capsule, _body.global_position) and not _overlaps(capsule, point + Vector3.UP * lift):
			_body.global_position = point + Vector3.UP * lift
	is_standing = false
	_rising = 0
	_wedge = null
	_footing = null
	seconds_jammed = 0


## The height is measured from the ground, however far the capsule has ridden up a step.
func jump() -> void:
	var height := _jump - maxf(_body.global_position.y - _ground, 0)
	if height > 0 and not _is_carried():
		_rising = sqrt(2 * _gravity * height)
		is_standing = false


func move(wanted: Vector3, seconds: float) -> void:
	var sideways := Vector3.ZERO if _is_carried() else wanted
	if is_standing and not _is_carried():
		_still_footing = _footing.collider
	var strides := maxi(1, ceili(sideways.length() / LONGEST_STRIDE))
	for stride in strides:
		if is_standing:
			_walk(sideways / strides)
		else:
			_fly(sideways / strides, seconds / strides)


func is_squeezed_at(point: Vector3) -> bool:
	return _overlaps(_core, point)


func can_stand_at(point: Vector3) -> bool:
	return not is_squeezed_at(point) and _drop(point + Vector3.UP * TOLERANCE, 0.1).ground != NO_GROUND


func _is_carried() -> bool:
	if not (is_standing and is_instance_valid(_footing.collider)):
		return false
	return not _footing.collider.global_transform.is_equal_approx(_footing_pose)


## Tries the stride at several heights, and takes the lowest that gets furthest.
func _walk(stride: Vector3) -> void:
	var start := _cast(_body.global_position, Vector3.ZERO).end  # out of whatever has moved into it
	var best: Cast = null
	var furthest := -INF
	for lift: float in [0.0, _step / 3, _step * 2 / 3, _step + TOLERANCE]:
		var raised := _cast(start, Vector3.UP * lift).end if lift else start
		var ahead := _slide(raised, stride)
		var landing := _drop(ahead, ahead.y - start.y + _step + TOLERANCE)
		var progress := (ahead - start).dot(stride.normalized())
		if progress < furthest + SKIN:
			continue
		if not _is_a_step(landing):
			if lift and landing.end.y > start.y + SKIN:
				continue
			landing.ground = NO_GROUND
			landing.end = Vector3(ahead.x, start.y, ahead.z)
		best = landing
		furthest = progress
		if furthest > 0.97 * stride.length() - SKIN:
			break
	if best.ground == NO_GROUND and furthest < stride.length() / 2 and best.is_hit:
		var stay := _drop(start, TOLERANCE)  # pressed against something that is too high, which is no reason to fall
		best = stay if stay.ground != NO_GROUND else best
	_arrive(best)


func _is_a_step(landing: Cast) -> bool:
	if landing.is_hit and landing.ground == NO_GROUND and _wedge:  # it may climb out, although its foot is over the gap
		var is_near := landing.end.distance_to(_wedge.end) < 1.5 * capsule.radius
		if is_near and absf(landing.contact.y - _wedge.contact.y) <= _step:
			landing.ground = _wedge.ground
	var rise := maxf(landing.contact.y - _contact, landing.ground - _ground)
	return landing.ground != NO_GROUND and rise <= _step + TOLERANCE


func _fly(stride: Vector3, seconds: float) -> void:
	var is_held := seconds_jammed > 0 and _footing and stride.dot(_footing.end - _body.global_position) < 0
	var at := _slide(_body.global_position, Vector3.ZERO if is_held else stride)
	var rise := (_rising - _gravity * seconds / 2) * seconds
	_rising -= _gravity * seconds
	if rise <= 0:
		_arrive(_fall(at, -rise, seconds))
		return
	var up := _cast(at, Vector3.UP * rise)
	if up.is_hit and up.normal.y > -0.1:  # it only grazes a wall
		up = _cast(at + up.normal * 2 * SKIN, Vector3.UP * rise)
	if up.is_hit:
		_rising = 0
	_body.global_position = up.end


## Slides down what is too steep to stand on as fast as it would fall. It stands in a crack if it could on its edge.
func _fall(from: Vector3, depth: float, seconds: float) -> Cast:
	var landing := _drop(from, depth)
	for slide in SLIDES:
		var left := depth - (from.y - landing.end.y)
		var outwards := landing.normal * Vector3(1, 0, 1)
		if not landing.is_hit or landing.ground != NO_GROUND or left < SKIN:
			return landing
		var aside := outwards.normalized() * minf(left * landing.normal.y / outwards.length() + SKIN, _foot)
		landing = _drop(_slide(landing.end, aside), left)
	if landing.is_hit and landing.ground == NO_GROUND and from.y - landing.end.y < minf(depth / 10, TOLERANCE):
		if _is_an_edge_to_stand_on(landing):
			landing.ground = landing.contact.y
			_wedge = landing
		else:
			seconds_jammed += seconds
	return landing


func _is_an_edge_to_stand_on(cast: Cast) -> bool:
	var inwards := ((cast.end - cast.contact) * Vector3(1, 0, 1)).normalized()
	return not _overlaps(capsule, cast.contact + inwards * _foot + Vector3.UP * TOLERANCE)


func _arrive(landing: Cast) -> void:
	_body.global_position = landing.end
	is_standing = landing.ground != NO_GROUND
	if is_standing:
		_contact = landing.contact.y
		_ground = landing.ground
		_rising = 0
		_footing = landing
		_footing_pose = landing.collider.global_transform if landing.collider else Transform3D()
		seconds_jammed = 0


## Moves level, along whatever is in the way.
func _slide(from: Vector3, motion: Vector3) -> Vector3:
	var left := motion
	for slide in SLIDES:
		if left.length() < SKIN / 10 or left.dot(motion) <= 0:
			break
		var cast := _cast(from, left)
		left -= (cast.end - from) * Vector3(1, 0, 1)
		from = cast.end
		var outwards := cast.normal * Vector3(1, 0, 1)
		if not cast.is_hit or outwards.length() < 0.01:
			break
		left = left.slide(outwards.normalized())
	return from


func _drop(from: Vector3, depth: float) -> Cast:
	var cast := _cast(from, Vector3.DOWN * depth)
	if cast.is_hit and absf(cast.normal.y) < 0.02:  # it only grazes a wall
		cast = _cast(from + cast.normal * 2 * SKIN, Vector3.DOWN * depth)
	if cast.is_hit:
		cast.ground = _ground_under(cast)
	return cast


func _ground_under(cast: Cast) -> float:
	var offset := (cast.contact - cast.end) * Vector3(1, 0, 1)
	if offset.length() <= _foot:
		return cast.contact.y
	var top := cast.end.y + capsule.radius
	var bottom := cast.contact.y - 2 * _overhang - TOLERANCE
	var ground := _walkable_height(cast.end, top, bottom)
	for ray in FOOT_RAYS:
		var rim := cast.end + offset.normalized().rotated(Vector3.UP, TAU * ray / FOOT_RAYS) * _foot
		ground = maxf(ground, _walkable_height(rim, top, bottom))
	if cast.contact.y - ground <= _overhang + TOLERANCE:
		return ground
	# On steep stairs it touches the next but one, which a wall that leans back must not pass for.
	var tread := _walkable_height(cast.contact + offset.normalized() * 0.05, cast.contact.y + 0.1, cast.contact.y - 0.1)
	return NO_GROUND if tread == NO_GROUND else ground


func _walkable_height(at: Vector3, top: float, bottom: float) -> float:
	var from := Vector3(at.x, top, at.z)
	var query := PhysicsRayQueryParameters3D.create(from, Vector3(at.x, bottom, at.z), _body.collision_mask)
	query.exclude = [_body.get_rid()]
	var hit := _body.get_world_3d().direct_space_state.intersect_ray(query)
	return hit.position.y if hit and absf(hit.normal.y) >= cos(deg_to_rad(_slope + 0.1)) else NO_GROUND


func _cast(from: Vector3, motion: Vector3) -> Cast:
	var query := PhysicsTestMotionParameters3D.new()
	query.from = Transform3D(Basis(), from)
	query.motion = motion
	query.margin = SKIN
	query.max_collisions = 4
	var result := PhysicsTestMotionResult3D.new()
	var cast := Cast.new()
	cast.is_hit = PhysicsServer3D.body_test_motion(_body.get_rid(), query, result)
	cast.end = from + result.get_travel()
	var most_opposed := INF
	for hit in result.get_collision_count() if cast.is_hit else 0:
		if result.get_collision_normal(hit).dot(motion) < most_opposed:
			cast.normal = result.get_collision_normal(hit)
			cast.contact = result.get_collision_point(hit)
			cast.collider = result.get_collider(hit) as Node3D
			most_opposed = cast.normal.dot(motion)
	return cast


func _overlaps(shape: Shape3D, feet: Vector3) -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = shape
	query.transform.origin = feet + Vector3.UP * capsule.height / 2
	query.collision_mask = _body.collision_mask
	query.exclude = [_body.get_rid()]
	return not _body.get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()
