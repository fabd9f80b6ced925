extends RefCounted
## Finds the next move of a shortest way from any position, in the data that the solver has exported.

const Distances := preload("distances.gd")
const State := preload("state.gd")
const Table := preload("table.gd")

var _state: State
var _table: Table
var _distances: Distances  # read when the first hint needs them


func _init(state: State) -> void:
	_state = state
	_table = state.table


## {"move": item}, with any `nudge` and `reason`, or {"undo": count}. Empty if the room is solved or has no solution.
func next() -> Dictionary:
	if _state.is_solved() or _table.solution.is_empty():
		return {}
	var reasoned := _first_reasoned()
	if reasoned:
		return reasoned
	if _table.any_order and not _table.hints_checksum:
		return _first_owed()
	if not _distances:
		_distances = Distances.new(_table)
	var move := _best_move()
	return {"move": move.to_item()} if move else _way_back()


## A move that can be reasoned out is the same in every solution, so no cycle changes whether it is owed.
func _first_reasoned() -> Dictionary:
	if _table.reasons.is_empty():
		return {}
	var owed := _owed()
	for reason: Dictionary in _table.reasons:
		if owed[reason.action] > 0:
			var move := State.Move.new(_table.actions[reason.action], 1)
			return {"move": move.to_item(), "nudge": reason.nudge, "reason": reason.text}
	return {}


## Where order does not matter, the player owes each action as often as the solution has it, less the moves made.
func _owed() -> PackedInt32Array:
	var places := {}
	for place in _table.actions.size():
		places[_table.actions[place]] = place
	var owed := PackedInt32Array()
	owed.resize(_table.actions.size())
	for at in range(0, _table.solution.size(), 2):
		owed[_table.solution[at]] += 1
	for move in _state.history:
		owed[places[move.action]] -= 1
	var modulus := _table.actions[0].modulus
	if modulus:
		for place in owed.size():
			owed[place] = posmod(owed[place], modulus)
	return owed


## The first move that is owed, once cycles have shortened the way.
func _first_owed() -> Dictionary:
	var owed := _owed()
	for family: Array in _table.cycles.values():
		owed = _shortened(owed, family, _table.actions[0].modulus)
	var order := range(0, _table.solution.size(), 2).map(func(at: int) -> int: return _table.solution[at])
	for place: int in order + range(owed.size()):
		if owed[place] > 0:
			return {"move": State.Move.new(_table.actions[place], 1).to_item()}
	return {}


## Tries every sum of the cycles, in a Gray code: each differs from the one before by a single cycle.
func _shortened(owed: PackedInt32Array, cycles: Array, modulus: int) -> PackedInt32Array:
	var best := owed.duplicate()
	var change := 0
	var least := 0
	for number in range(1, modulus ** cycles.size()):
		var digit := 0
		var unit := modulus
		while number % unit == 0:
			digit += 1
			unit *= modulus
		var cycle: PackedInt32Array = cycles[digit]
		for at in range(0, cycle.size(), 2):
			var before := owed[cycle[at]]
			var after := (before + cycle[at + 1]) % modulus
			owed[cycle[at]] = after
			change += after - before
		if change < least:
			least = change
			best = owed.duplicate()
	return best


## The first move towards the best position that lies one counted move away, or null if none is better than this one.
func _best_move() -> State.Move:
	var best: State.Move = null
	var here := _distances.moves_left(_state.values)
	var fewest := here
	for actions: Array in _groups():
		var first_moves := _reached_by(actions)
		for values: PackedInt32Array in first_moves:
			var left := _distances.moves_left(values)
			if left < fewest:
				fewest = left
				best = first_moves[values]
		if fewest == here - 1:  # no move gains more
			break
	return best


## The actions by their group. That of the last move is first, because going on with it costs nothing.
func _groups() -> Array:
	var groups := {}
	if not _state.history.is_empty():
		groups[_state.history[-1].action.group] = []
	for action in _table.actions:
		groups.get_or_add(action.group, []).append(action)
	return groups.values()


## For each position that one counted move of these actions leads to, the nearest first, the move that starts the way.
func _reached_by(actions: Array) -> Dictionary:
	var walker := State.new(_table)
	var first_moves := {_state.values: null}
	var queue := [_state.values]
	for from: PackedInt32Array in queue:
		for action: Table.Action in actions:
			walker.values = from.duplicate()
			var steps := 0
			while (steps == 0 or action.direction) and walker.make(State.Move.new(action, 1)):
				steps += 1
				if first_moves.has(walker.values):
					continue
				var values := walker.values.duplicate()
				first_moves[values] = first_moves[from] if first_moves[from] else State.Move.new(action, steps)
				if action.group != Table.NONE:
					queue.append(values)
	return first_moves


## How many moves to take back, to the last position from which a way is known.
func _way_back() -> Dictionary:
	var values := _state.values.duplicate()
	var undo := 0
	for played in range(_state.history.size() - 1, -1, -1):
		var move := _state.history[played]
		for variable: int in move.before:
			values[variable] = move.before[variable]
		undo += int(move.counts)
		if move.counts and _distances.moves_left(values) != Distances.UNKNOWN:
			return {"undo": undo}
	return {}
