extends RefCounted
## Leads from any position to the stored solution, without a search.

const State := preload("state.gd")
const Table := preload("table.gd")

var _state: State
var _route := {}  # for each position along the solution, the place in it of the next move


func _init(state: State) -> void:
	_state = state


## {"move": item} or {"undo": count}. Empty if the room is solved or has no solution.
func next() -> Dictionary:
	if _state.is_solved() or _state.table.solution.is_empty():
		return {}
	return _still_to_make() if _state.table.any_order else _way_back()


## Where order does not matter, a wrong move is made again until it cancels itself.
func _still_to_make() -> Dictionary:
	var owed := {}
	for at in range(0, _state.table.solution.size(), 2):
		var action := _state.table.actions[_state.table.solution[at]]
		owed[action] = owed.get(action, 0) + 1
	for move in _state.history:
		owed[move.action] = owed.get(move.action, 0) - 1
	for action: Table.Action in owed:
		if (posmod(owed[action], action.modulus) if action.modulus else owed[action]) > 0:
			return {"move": State.Move.new(action, 1).to_item()}
	return {}


func _way_back() -> Dictionary:
	if _route.is_empty():
		_walk_solution()
	var values := _state.values.duplicate()
	if _route.has(values):
		return {"move": _stored(_route[values]).to_item()}
	var undo := 0
	for played in range(_state.history.size() - 1, -1, -1):
		var move := _state.history[played]
		for variable: int in move.before:
			values[variable] = move.before[variable]
		undo += int(move.counts)
		if move.counts and _route.has(values):
			return {"undo": undo}
	return {}


func _walk_solution() -> void:
	var walker := State.new(_state.table)
	for at in range(0, _state.table.solution.size(), 2):
		var values := walker.values.duplicate()
		if walker.make(_stored(at)):
			_route[values] = at


func _stored(at: int) -> State.Move:
	var table := _state.table
	return State.Move.new(table.actions[table.solution[at]], table.solution[at + 1])
