extends Node3D
## A playable puzzle room. It plays the table in the room's sidecar, whatever the kind of puzzle.
##
## A move is an item of a pack's `solution`: the number of a switch, cell or piece, or a slide such as
## [code]{"piece": 2, "direction": "left", "distance": 3}[/code]. It counts at once, and the parts follow.

signal moved(move: Variant)
signal blocked(move: Variant)
signal solved
signal undone
signal restarted  ## After [method reset] or [method restore].
signal door_opened  ## Also when a restored position opens it.

const Hints := preload("hints.gd")
const Plates := preload("plates.gd")
const Pointer := preload("pointer.gd")
const Poser := preload("poser.gd")
const State := preload("state.gd")
const Table := preload("table.gd")
const LONGEST_DOOR_DELAY := 1.5
const PORCH := AABB(Vector3(-1.2, 0.1, -2.3), Vector3(2.4, 2.8, 2.3))  # with the doorway

@export var puzzle_id := ""
## If empty, the .json file beside the model of the child `Model`.
@export_file("*.json") var sidecar := ""
## A door that has opened stays open, after undo or reset too.
@export var keep_door_open := false
## The left mouse button uses and drags parts, through the current camera.
@export var mouse_input := true
## A character or rigid body presses the floor plate that it steps on.
@export var press_plates := true
## Only a character who lands on a plate from a jump presses it.
@export var plates_need_jump := false
## The inside of the room.
@export var bounds := AABB()

var is_solved: bool:
	get:
		return _state != null and _state.is_solved()
var move_count: int:
	get:
		return _state.move_count if _state else 0
var is_door_open := false
var is_auto_solving := false
## Whether an auto-solve has moved since the last reset.
var assisted := false
## Has the `objective`, the `instruction` and the `par`.
var table: Table
## Uses and drags parts along rays of your own.
var pointer: Pointer
## The switches, cells or pieces that a player uses.
var parts: Array[Node3D]
## The target and the checkpoints.
var goals: Array[Node3D]

var _state: State  # null if the table is broken, and the room is then only scenery
var _hints: Hints
var _nodes := {}  # by name
var _actions := {}  # by the node that a player uses
var _posers := {}  # by variable
var _springs := {}  # by view
var _sliders := {}  # by node
var _door: Array[Poser]
var _finale: Array[Poser]
var _shows_finale := false
var _win := {}  # the last winning position, as `save` gave it
var _auto_timer: Timer


func _ready() -> void:
	for node in find_children("*", "Node3D", true, false):
		_nodes.get_or_add(String(node.name), node)
	var model := get_node_or_null("Model")
	var path := sidecar if sidecar or not model else model.scene_file_path.get_basename() + ".json"
	table = Table.new(path)
	pointer = Pointer.new()
	add_child(pointer)
	for node in table.nodes:
		if not table.problem and not _nodes.has(node):
			table.problem = "the model has no node %s" % node
	if table.problem:
		push_error("Puzzle Rooms cannot play %s: %s. Export the room again." % [path, table.problem])
		return
	_state = State.new(table)
	_hints = Hints.new(_state)
	_bind_parts()
	_auto_timer = Timer.new()
	_auto_timer.timeout.connect(_auto_step)
	add_child(_auto_timer)
	if table.walked_on:
		add_child(Plates.new(parts))
	_show_door(0, 0)


## Makes a move. False if it is blocked, changes nothing, or the room is solved.
func play(move: Variant) -> bool:
	stop_auto_solve()
	return _play(move)


## False if there is no move to take back.
func undo() -> bool:
	stop_auto_solve()
	return _undo()


func reset() -> void:
	if _state:
		restore({"fingerprint": table.fingerprint, "moves": []})


## Jumps to the end of the stored solution, as an auto-solve would get there.
func skip() -> void:
	var moves := []
	for at in range(0, table.solution.size(), 2):
		moves.append(State.Move.new(table.actions[table.solution[at]], table.solution[at + 1]).to_item())
	restore({"fingerprint": table.fingerprint, "moves": moves, "assisted": true, "door_open": true})


## Uses a part, or any node inside one. A sliding piece goes one cell, as near as it can to the direction `push`.
func use(node: Node, push := Vector3.ZERO) -> bool:
	var part := part_of(node)
	var action := action_of(part, push) if part else null
	return action != null and play(State.Move.new(action, 1).to_item())


## The switch, cell or piece that a node belongs to, or null.
func part_of(node: Node) -> Node3D:
	while node and not _actions.has(node):
		node = node.get_parent()
	return node


## The part that makes a move, or null.
func part_for(move: Variant) -> Node3D:
	var read := _state.read(move) if _state else null
	return _nodes.get(read.action.node) if read else null


## How far a slide takes its piece, in global space. Zero for other moves.
func travel_of(move: Variant) -> Vector3:
	var part := part_for(move)
	if not part:
		return Vector3.ZERO
	var read := _state.read(move)
	return step_of(part, read.action) * read.steps


## Gives each light or beam that using a part would change, with the global pose in which it shows.
func lights_changed_by(part: Node3D) -> Dictionary:
	var action := action_of(part, Vector3.ZERO)
	var lights := {}
	var pairs := action.adds + action.sets if action else PackedInt32Array()
	for at in range(0, pairs.size(), 2):
		for poser: Poser in _posers.get(pairs[at], []):
			if poser.lit_pose() != null:
				lights[poser.node] = poser.node.get_parent_node_3d().global_transform * poser.lit_pose()
	return lights


## [code]{"move": move}[/code], or [code]{"undo": count}[/code] after a wrong turn. Empty if there is no way.
## A move that can be reasoned out comes with the texts `nudge` and `reason`.
func hint() -> Dictionary:
	return _hints.next() if _state else {}


## Follows the hints, one every `delay` seconds, until the room is solved or the player moves.
func auto_solve(delay := 0.6) -> bool:
	if hint().is_empty():
		return false
	is_auto_solving = true
	_auto_timer.start(maxf(delay, 0.01))
	_auto_step()
	return true


func stop_auto_solve() -> void:
	if is_auto_solving:
		is_auto_solving = false
		_auto_timer.stop()


## The position and the way to it, as data that JSON can hold.
func save() -> Dictionary:
	if not _state:
		return {}
	var moves := _state.history.map(func(move: State.Move) -> Variant: return move.to_item())
	var saved := {"fingerprint": table.fingerprint, "moves": moves, "door_open": is_door_open, "assisted": assisted}
	return saved.merged({"win": _win}) if _win and not is_solved else saved


## Jumps to a saved position. False, with nothing changed, if it is not of this puzzle.
func restore(saved: Dictionary) -> bool:
	if not _state or str(saved.get("fingerprint")) != table.fingerprint or saved.get("moves") is not Array:
		return false
	var state := State.new(table)
	for item: Variant in saved.moves:
		var move := state.read(item)
		if not move or not state.make(move):
			return false
	stop_auto_solve()
	pointer.cancel()
	var played := _state.history + state.history
	_state = state
	_hints = Hints.new(state)
	assisted = is_same(saved.get("assisted"), true)
	_win = saved.win if saved.get("win") is Dictionary else _win
	_note_win()
	_show(played, 0)
	_show_door(0, 0, is_same(saved.get("door_open"), true))
	restarted.emit()
	return true


## The meshes of a node and of all that hangs on it.
static func meshes_of(node: Node3D) -> Array[MeshInstance3D]:
	var meshes: Array[MeshInstance3D] = []
	if node is MeshInstance3D:
		meshes.append(node)
	meshes.append_array(node.find_children("*", "MeshInstance3D", true, false))
	return meshes


## The box around what shows of a node, in global space.
static func box_of(node: Node3D) -> AABB:
	var box := AABB(node.global_position, Vector3.ZERO)
	for mesh in meshes_of(node):
		if mesh.visible:
			var own := mesh.global_transform * mesh.get_aabb()
			box = box.merge(own) if box.has_surface() else own
	return box


# What the pointer needs to drag a piece


## The part's action, or the one of its slides that is nearest to `push`. Null for a piece that is not pushed.
func action_of(part: Node3D, push: Vector3) -> Table.Action:
	var best: Table.Action = null
	var furthest := 0.0
	for action: Table.Action in _actions[part]:
		if not action.direction:
			return action
		if step_of(part, action).dot(push) > furthest:
			furthest = step_of(part, action).dot(push)
			best = action
	return best


## One step of a slide, in global space.
func step_of(part: Node3D, action: Table.Action) -> Vector3:
	return part.get_parent_node_3d().global_basis * action.drag


func slides(part: Node3D) -> bool:
	return _sliders.has(part)


## Shows a piece `cells` along a slide, or as far as it is free. Returns how far that is.
func hold(part: Node3D, action: Table.Action, cells: float) -> float:
	var travel := minf(cells, _state.reach(action, ceili(cells))) if action and not is_solved else 0.0
	_sliders[part].hold(_state.values, action.drag * travel if action else Vector3.ZERO)
	return travel


## Lets a held piece settle on its cell.
func let_go(part: Node3D) -> void:
	_sliders[part].show(_state.values, 0.15)


func _bind_parts() -> void:
	for action in table.actions:
		if action.node:
			_actions.get_or_add(_nodes[action.node], []).append(action)
		for spring in action.springs:
			_springs[spring] = Poser.new(spring, _nodes)
	parts.assign(_actions.keys())
	for goal in table.goals:
		if _nodes.has(goal):
			goals.append(_nodes[goal])
	for view in table.views:
		var poser := Poser.new(view, _nodes)
		for variable in view.variables:
			_posers.get_or_add(variable, []).append(poser)
		if view.kind == "slide":
			_sliders[poser.node] = poser
		if view.kind == "choice":
			poser.show(_state.values)
		if _nodes.get(view.trigger) is Area3D:
			_nodes[view.trigger].body_entered.connect(_on_beam_touched, CONNECT_DEFERRED)
	for view in table.door:
		_door.append(Poser.new(view, _nodes))
	for view in table.finale:
		_finale.append(Poser.new(view, _nodes))
		if view.kind == "choice":
			_finale[-1].show([0])


func _play(item: Variant) -> bool:
	if not _state:
		return false
	var move := _state.read(item)
	if not move or not _state.make(move):
		blocked.emit(item)
		return false
	var seconds := _seconds_of(move)
	var wins := is_solved
	_show([move], seconds)
	for spring in move.action.springs:
		_springs[spring].spring(seconds)
	if wins:
		stop_auto_solve()
		_note_win()
		_show_door(table.door_seconds, minf(seconds, LONGEST_DOOR_DELAY))
	moved.emit(move.to_item())
	if wins:
		solved.emit()
	return true


func _note_win() -> void:
	if is_solved:
		_win = save()


## Whoever has earned the door and reset the room gets the win back at a beam, rather than walk through it.
func _on_beam_touched(body: Node3D) -> void:
	if body is CharacterBody3D and is_door_open and _win and not is_solved:
		restore(_win)


func _undo() -> bool:
	if move_count == 0:
		return false
	var moves := _state.undo()
	_show(moves, _seconds_of(moves[0]) if moves.size() == 1 else 0.0)  # a straight glide would cut a path's corners
	_show_door(table.door_seconds, 0)
	undone.emit()
	return true


func _auto_step() -> void:
	var next := hint()
	assisted = true
	if not (_play(next.move) if next.has("move") else next.has("undo") and _undo()):
		stop_auto_solve()


func _seconds_of(move: State.Move) -> float:
	return move.action.seconds + table.step_seconds * (move.steps - 1)


## Poses the parts whose variables these moves changed. The finale ends before that, and starts after it.
func _show(moves: Array, seconds: float) -> void:
	if _shows_finale:
		for poser in _finale:
			poser.show([0])
	var changed := {}
	for move: State.Move in moves:
		for variable: int in move.before:
			for poser: Poser in _posers.get(variable, []):
				changed[poser] = true
	for poser: Poser in changed:
		poser.show(_state.values, seconds)
	_shows_finale = is_solved and move_count > 0
	if _shows_finale:
		for poser in _finale:
			poser.show([1], table.door_seconds if seconds > 0 else 0.0, seconds)


func _show_door(seconds: float, delay: float, has_opened := false) -> void:
	var was_open := is_door_open
	is_door_open = is_solved or (keep_door_open and (was_open or has_opened)) or (was_open and _is_porch_occupied())
	if is_door_open != was_open or seconds == 0:
		for poser in _door:
			poser.show([int(is_door_open)], seconds, delay)
	if is_door_open and not was_open:
		door_opened.emit()


func _is_porch_occupied() -> bool:
	if not is_inside_tree():
		return false
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = BoxShape3D.new()
	query.shape.size = PORCH.size
	query.transform = global_transform.translated_local(PORCH.get_center())
	var hits := get_world_3d().direct_space_state.intersect_shape(query, 64)
	return hits.any(func(hit: Dictionary) -> bool: return hit.collider is CharacterBody3D)
