extends RefCounted
## Moves one node to the pose that its view asks for.

const Table := preload("table.gd")
const GONE := 0.001  # the scale of a hidden part

var view: Table.View
var node: Node3D

var _trigger: Node
var _links: Array[Node3D]
var _tween: Tween
var _travelled := 0.0  # of a departure, from 0 to 1


func _init(shown: Table.View, nodes: Dictionary) -> void:
	view = shown
	node = nodes[view.node]
	_trigger = nodes.get(view.trigger)
	for link in view.links:
		_links.append(nodes[link])


## A node that is under way, or held, glides on from where it is. With no seconds it jumps.
func show(values: PackedInt32Array, seconds := 0.0, delay := 0.0) -> void:
	if view.kind == "departure":
		var gone := values[view.variables[0]] != 0
		_enable(node, not gone)
		_glide(_depart, _travelled, float(gone), seconds, delay)
		return
	if _trigger:
		_enable(_trigger, values[view.variables[0]] != 0)
	_glide(_blend.bind(node.transform, pose_for(values)), 0.0, 1.0, seconds, delay)


## Passes through all of the view's poses, like a button that is pressed.
func spring(seconds: float) -> void:
	_start_tween()
	var legs := view.poses.size() - 1
	for leg in legs:
		_tween.tween_method(_eased.bind(_blend.bind(view.poses[leg], view.poses[leg + 1]), 0, 1), 0.0, 1.0, seconds / legs)


## Holds the node away from its pose, while a player drags it.
func hold(values: PackedInt32Array, offset: Vector3) -> void:
	_stop()
	node.transform = pose_for(values).translated(offset)


func pose_for(values: PackedInt32Array) -> Transform3D:
	if view.kind != "slide":
		return view.poses[clampi(values[view.variables[0]], 0, view.poses.size() - 1)]
	var pose := view.poses[0]
	for axis in view.steps.size():
		pose.origin += view.steps[axis] * values[view.variables[axis]]
	return pose


## The pose in which a light shows, for a view that hides it in another. Otherwise null.
func lit_pose() -> Variant:
	var shown := view.poses.filter(_shows)
	return shown[0] if view.kind == "choice" and shown and shown.size() < view.poses.size() else null


func _glide(apply: Callable, from: float, to: float, seconds: float, delay: float) -> void:
	if seconds > 0 and node.is_inside_tree():
		_start_tween()
		_tween.tween_method(_eased.bind(apply, from, to), 0.0, 1.0, seconds).set_delay(delay)
	else:
		_stop()
		apply.call(to)


func _start_tween() -> void:
	_stop()
	_tween = node.get_parent().create_tween()  # the node's own would pause while it is disabled


func _stop() -> void:
	if _tween:
		_tween.kill()


func _eased(time: float, apply: Callable, from: float, to: float) -> void:
	apply.call(lerpf(from, to, smoothstep(0.0, 1.0, time)))


func _blend(share: float, from: Transform3D, to: Transform3D) -> void:
	_place(to if share >= 1 else from.interpolate_with(to, share))


func _depart(share: float) -> void:
	_travelled = share
	var start := view.poses[0]
	var way := view.poses[1].origin - start.origin
	var size := clampf((1 - share) / view.dwindle, GONE, 1)
	_place(start.translated(way * share).scaled_local(Vector3.ONE * size))
	var step := start.basis.inverse() * way / view.distance
	var cells := share * view.distance
	for link in _links.size():
		var passed := link + floori(cells)
		var pose := _track(passed, step).interpolate_with(_track(passed + 1, step), fmod(cells, 1))
		_links[link].transform = pose.translated(-step * cells)


## Each link takes the place of the one before it, and the first goes straight on.
func _track(place: int, step: Vector3) -> Transform3D:
	var ahead := maxi(0, place + 1 - _links.size())
	return view.link_poses[place - ahead].translated(step * ahead)


func _place(pose: Transform3D) -> void:
	node.transform = pose
	node.visible = _shows(pose)


func _shows(pose: Transform3D) -> bool:
	var size := pose.basis.get_scale().abs()
	return size[size.min_axis_index()] > 5 * GONE


## A disabled node and its children take no part in physics.
func _enable(what: Node, enabled: bool) -> void:
	var mode := Node.PROCESS_MODE_INHERIT if enabled else Node.PROCESS_MODE_DISABLED
	what.set_deferred("process_mode", mode)  # physics allows no such change inside its own signals
