extends RefCounted
## A room's rules and poses, read from its sidecar and checked once.
##
## A position is a list of whole numbers, the variables. Actions change them, and views turn them into poses.

const VERSION := 1
const NONE := -1
const POSE_SIZE := 10  # position, quaternion and scale


## A move, or one step of a slide.
class Action:
	var index: int  ## Of the switch, cell or piece.
	var direction: String
	var node: String  ## What a player uses.
	var group: int  ## Moves in a row with one group count as one.
	var anchor: int  ## Its value is added to the variable numbers of `needs` and `sets`.
	var ready: int  ## A variable that says whether the action can be made.
	var needs: PackedInt32Array  ## Variable, value, variable, value...
	var zeros: PackedInt32Array  ## First, step and count of each run of variables that must be 0.
	var sets: PackedInt32Array
	var adds: PackedInt32Array
	var modulus: int
	var seconds: float
	var drag: Vector3  ## One step of a slide, in the space of the node's parent.
	var springs: Array[View]  ## Parts that pass through their poses and come back, like a button.


## How variables pose a node.
class View:
	var kind: String
	var node: String
	var variables: PackedInt32Array
	var poses: Array[Transform3D]
	var trigger: String
	var steps: PackedVector3Array
	var distance: int
	var dwindle: float
	var links: PackedStringArray
	var link_poses: Array[Transform3D]


## Why the table cannot be played. Empty if it can.
var problem := ""
var path: String  ## Of the sidecar.
var fingerprint: String
var objective: String
var instruction: String
var words: Dictionary  ## The artist's `title`, `objective`, `entering` and `solving`, as far as there are any.
var lesson: Dictionary  ## The `rule`, its `picture` as SVG, and `signs`, each with an `icon` and a `text`.
var colours: Dictionary  ## The theme's `accent` and `backdrop`.
var previews: bool  ## Whether a player may be shown what a move would change.
var goals: PackedStringArray  ## The nodes that mark where pieces must end.
var par: int
var start: PackedInt32Array
var win: PackedInt32Array
var actions: Array[Action]
var solution: PackedInt32Array  ## Action, steps, action, steps...
var any_order: bool
var cycles := {}  ## By family, the lists of actions and times that together change nothing.
var reasons: Array  ## In order, each with the place of its `action`, a `nudge` and a `text`.
var hints_checksum: String  ## Of the distances beside the sidecar, if the room has any.
var factors: PackedInt64Array  ## With `weights`, they give a position its key in the distances.
var weights: PackedInt64Array
var walked_on: bool
var step_seconds: float
var door_seconds: float
var views: Array[View]
var door: Array[View]  ## Their one variable is 1 while the door is open.
var finale: Array[View]  ## Their one variable is 1 while the last move has won.
var nodes: PackedStringArray  ## Every name that the model must have.

var _poses: Array[Transform3D]


func _init(sidecar_path: String) -> void:
	path = sidecar_path
	var json := JSON.new()
	if not FileAccess.file_exists(path):
		problem = "the file is missing"
	elif json.parse(FileAccess.get_file_as_string(path)) != OK:
		problem = "it is not JSON (%s)" % json.get_error_message()
	else:
		var record := _export_in(json.data)
		words = _field(record, "words", {})
		_read(_field(record, "table", {}))


func _export_in(sidecar: Variant) -> Dictionary:
	var owner: Dictionary = sidecar if sidecar is Dictionary else {}
	for puzzle: Dictionary in _list(owner, "puzzles", TYPE_DICTIONARY):
		owner = puzzle
	return _field(owner, "export", {})


func _read(data: Dictionary) -> void:
	var version := int(_field(data, "version", 0.0))
	_expect(version > 0, "it holds no table")
	_expect(version <= VERSION, "its table has version %d, and these scripts read version %d" % [version, VERSION])
	for key: String in ["start", "win", "actions", "views", "door", "poses"]:
		_expect(data.has(key), "its table has no `%s`" % key)
	if problem:
		return
	fingerprint = _field(data, "fingerprint", "")
	objective = _field(data, "objective", "")
	instruction = _field(data, "instruction", "")
	lesson = _field(data, "lesson", {})
	colours = _field(data, "colours", {})
	previews = _field(data, "previews", false)
	goals = _list(data, "goals", TYPE_STRING)
	par = int(_field(data, "par", 0.0))
	any_order = _field(data, "any_order", false)
	walked_on = _field(data, "walked_on", false)
	step_seconds = _field(data, "step_seconds", 0.0)
	door_seconds = _field(data, "door_seconds", 0.0)
	start = _list(data, "start")
	win = _indices(data, "win", start.size(), 2)
	_read_poses(_list(data, "poses", TYPE_FLOAT, POSE_SIZE))
	actions.assign(_list(data, "actions", TYPE_DICTIONARY).map(_read_action))
	solution = _indices(data, "solution", actions.size(), 2)
	_read_hints(_field(data, "hints", {}))
	views.assign(_list(data, "views", TYPE_DICTIONARY).map(_read_view.bind(start.size())))
	door.assign(_list(data, "door", TYPE_DICTIONARY).map(_read_view.bind(1)))
	finale.assign(_list(data, "finale", TYPE_DICTIONARY).map(_read_view.bind(1)))


func _read_hints(data: Dictionary) -> void:
	hints_checksum = _field(data, "checksum", "")
	factors = _indices(data, "factors", start.size(), 2)
	weights = _list(data, "weights")
	for reason: Dictionary in _list(data, "reasons", TYPE_DICTIONARY):
		var place := int(_field(reason, "action", -1.0))
		if _expect(place >= 0 and place < actions.size(), "a reason has no action"):
			reasons.append({"action": place, "nudge": _field(reason, "nudge", ""), "text": _field(reason, "text", "")})
	for cycle: Dictionary in _list(data, "cycles", TYPE_DICTIONARY):
		var family: Array = cycles.get_or_add(_field(cycle, "family", 0.0), [])
		family.append(PackedInt32Array(_indices(cycle, "actions", actions.size(), 2)))


func _read_poses(numbers: Array) -> void:
	for at in range(0, numbers.size(), POSE_SIZE):
		var turn := Quaternion(numbers[at + 3], numbers[at + 4], numbers[at + 5], numbers[at + 6])
		if _expect(turn.length() > 0.5, "a pose has no rotation"):
			var basis := Basis(turn.normalized()) * Basis.from_scale(_vector(numbers, at + 7))
			_poses.append(Transform3D(basis, _vector(numbers, at)))


func _read_action(data: Dictionary) -> Action:
	var action := Action.new()
	action.index = int(_field(data, "index", 0.0))
	action.direction = _field(data, "direction", "")
	action.node = _node(data, "node")
	action.group = int(_field(data, "group", -1.0))
	action.anchor = _variable(data, "anchor")
	action.ready = _variable(data, "ready")
	var anchored := action.anchor != NONE  # such variables are known only in play
	action.needs = _list(data, "needs", TYPE_FLOAT, 2) if anchored else _indices(data, "needs", start.size(), 2)
	action.sets = _list(data, "sets", TYPE_FLOAT, 2) if anchored else _indices(data, "sets", start.size(), 2)
	action.adds = _indices(data, "adds", start.size(), 2)
	action.zeros = _indices(data, "zeros", start.size(), 3)
	for at in range(0, action.zeros.size(), 3):
		var last := action.zeros[at] + action.zeros[at + 1] * (action.zeros[at + 2] - 1)
		_expect(last >= 0 and last < start.size(), "`zeros` is out of range")
	action.modulus = int(_field(data, "modulus", 0.0))
	action.seconds = _field(data, "seconds", 0.0)
	var drag := _list(data, "drag", TYPE_FLOAT, 3)
	action.drag = _vector(drag, 0) if drag else Vector3.ZERO
	for spring: Dictionary in _list(data, "springs", TYPE_DICTIONARY):
		action.springs.append(_read_posed(spring))
	return action


func _read_posed(data: Dictionary) -> View:
	var view := View.new()
	view.node = _node(data, "node")
	view.poses = _poses_of(data, "poses")
	_expect(view.node != "" and not view.poses.is_empty(), "a view has no node or no poses")
	return view


func _read_view(data: Dictionary, variable_count: int) -> View:
	var view := _read_posed(data)
	view.kind = _field(data, "kind", "")
	view.variables = _indices(data, "variables", variable_count)
	view.trigger = _node(data, "trigger")
	var steps := _list(data, "steps", TYPE_FLOAT, 3)
	for at in range(0, steps.size(), 3):
		view.steps.append(_vector(steps, at))
	view.distance = int(_field(data, "distance", 0.0))
	view.dwindle = _field(data, "dwindle", 0.0)
	view.links = _list(data, "links", TYPE_STRING)
	view.link_poses = _poses_of(data, "link_poses")
	nodes.append_array(view.links)
	_expect(_is_whole(view), "the view of %s is incomplete" % view.node)
	return view


func _is_whole(view: View) -> bool:
	match view.kind:
		"choice":
			return view.variables.size() == 1
		"slide":
			return view.steps.size() == view.variables.size()
		"departure":
			var linked := view.link_poses.size() == view.links.size()
			var travels := view.poses.size() == 2 and view.distance > 0 and view.dwindle > 0
			return view.variables.size() == 1 and travels and linked
	return false


# Each of these gives something harmless in place of a wrong value, and keeps the first problem.


func _expect(holds: bool, otherwise: String) -> bool:
	if not holds and not problem:
		problem = otherwise
	return holds


func _field(data: Dictionary, key: String, default: Variant) -> Variant:
	var value: Variant = data.get(key, default)
	if typeof(value) == typeof(default):
		return value
	_expect(false, "`%s` has the wrong type" % key)
	return default


func _list(data: Dictionary, key: String, type := TYPE_FLOAT, stride := 1) -> Array:
	var items: Array = _field(data, key, [])
	for item: Variant in items:
		if typeof(item) != type or items.size() % stride:
			_expect(false, "`%s` is damaged" % key)
			return []
	return items


## A list in which the first number of every `stride` is below `count`.
func _indices(data: Dictionary, key: String, count: int, stride := 1) -> Array:
	var items := _list(data, key, TYPE_FLOAT, stride)
	for at in range(0, items.size(), stride):
		if items[at] < 0 or items[at] >= count:
			_expect(false, "`%s` is out of range" % key)
			return []
	return items


func _variable(data: Dictionary, key: String) -> int:
	var variable := int(_field(data, key, -1.0))
	return variable if _expect(variable >= NONE and variable < start.size(), "a variable is out of range") else NONE


func _node(data: Dictionary, key: String) -> String:
	var name: String = _field(data, key, "")
	if name:
		nodes.append(name)
	return name


func _poses_of(data: Dictionary, key: String) -> Array[Transform3D]:
	var poses: Array[Transform3D] = []
	for number: int in _indices(data, key, _poses.size()):
		poses.append(_poses[number])
	return poses


func _vector(numbers: Array, at: int) -> Vector3:
	return Vector3(numbers[at], numbers[at + 1], numbers[at + 2])
