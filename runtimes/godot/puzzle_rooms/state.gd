extends RefCounted
## One game of a table: its variables and the moves made. It knows no puzzle and no node.

const Table := preload("table.gd")


## An action that was made `steps` times in a row.
class Move:
	var action: Table.Action
	var steps: int
	var counts: bool  ## False if it continues the move before it.
	var before := {}  ## The old value of each variable that it changed.

	func _init(made: Table.Action, times: int) -> void:
		action = made
		steps = times

	## As in a pack's `solution`.
	func to_item() -> Variant:
		if action.direction:
			return {"piece": action.index, "direction": action.direction, "distance": steps}
		return action.index


var table: Table
var values: PackedInt32Array
var history: Array[Move]
var move_count := 0

var _by_name := {}
var _announced: Array[Table.Action]  # the actions that have a `ready` variable


func _init(rules: Table) -> void:
	table = rules
	values = table.start.duplicate()
	for action in table.actions:
		_by_name["%d %s" % [action.index, action.direction]] = action
		if action.ready != Table.NONE:
			_announced.append(action)


## The move that an item of a pack's `solution` names, or null.
func read(item: Variant) -> Move:
	var fields: Dictionary = item if item is Dictionary else {"piece": item, "direction": "", "distance": 1}
	if not (_is_whole(fields.get("piece")) and _is_whole(fields.get("distance"))):
		return null
	var action: Table.Action = _by_name.get("%d %s" % [fields.piece, fields.get("direction")])
	var slides := item is Dictionary
	if action and slides == (action.direction != "") and fields.distance >= 1:
		return Move.new(action, int(fields.distance))
	return null


func is_solved() -> bool:
	return _hold(table.win, 0)


## Makes the move. If any step is refused, it changes nothing and returns false.
func make(move: Move) -> bool:
	if is_solved():
		return false
	for step in move.steps:
		if not _step(move.action, move.before):
			_put_back(move.before)
			return false
	for action in _announced:
		_write(action.ready, mini(1, reach(action, 1)), move.before)
	var group := move.action.group
	move.counts = group == Table.NONE or history.is_empty() or history[-1].action.group != group
	move_count += int(move.counts)
	history.append(move)
	return true


## Takes back what counts as one move, and returns its slides, the last first.
func undo() -> Array[Move]:
	var undone: Array[Move] = []
	while not history.is_empty() and (undone.is_empty() or not undone[-1].counts):
		undone.append(history.pop_back())
		_put_back(undone[-1].before)
		move_count -= int(undone[-1].counts)
	return undone


## How often in a row the action can be made now, up to `most`.
func reach(action: Table.Action, most: int) -> int:
	var before := {}
	var steps := 0
	while steps < most and _step(action, before):
		steps += 1
	_put_back(before)
	return steps


func _step(action: Table.Action, before: Dictionary) -> bool:
	var offset := 0 if action.anchor == Table.NONE else values[action.anchor]
	if not (_hold(action.needs, offset) and _are_zero(action.zeros)):
		return false
	var changed := false
	for at in range(0, action.sets.size(), 2):
		changed = _write(action.sets[at] + offset, action.sets[at + 1], before) or changed
	for at in range(0, action.adds.size(), 2):
		var sum := values[action.adds[at]] + action.adds[at + 1]
		changed = _write(action.adds[at], posmod(sum, action.modulus) if action.modulus else sum, before) or changed
	return changed


func _hold(pairs: PackedInt32Array, offset: int) -> bool:
	for at in range(0, pairs.size(), 2):
		var variable := pairs[at] + offset
		if not _exists(variable) or values[variable] != pairs[at + 1]:
			return false
	return true


func _are_zero(runs: PackedInt32Array) -> bool:
	for at in range(0, runs.size(), 3):
		for along in runs[at + 2]:
			if values[runs[at] + along * runs[at + 1]]:
				return false
	return true


func _write(variable: int, value: int, before: Dictionary) -> bool:
	if not _exists(variable) or values[variable] == value:
		return false
	before.get_or_add(variable, values[variable])
	values[variable] = value
	return true


func _put_back(before: Dictionary) -> void:
	for variable: int in before:
		values[variable] = before[variable]


func _exists(variable: int) -> bool:
	return variable >= 0 and variable < values.size()


## JSON has only floats, so 2.0 counts.
func _is_whole(value: Variant) -> bool:
	return value is int or (value is float and is_finite(value) and value == floorf(value))
