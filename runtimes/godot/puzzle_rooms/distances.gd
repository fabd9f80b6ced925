extends RefCounted
## The number of moves that are left in each position, from the file that the solver has written beside the sidecar.
##
## Without that file, it knows only the positions along the stored solution.

const State := preload("state.gd")
const Table := preload("table.gd")
const UNKNOWN := 1 << 30
const RECORD_BYTES := 7
const MOVES_BITS := 18
const KEY_MASK := (1 << 38) - 1

var _factors: PackedInt64Array  # variable, factor, variable, factor...
var _weights: PackedInt64Array
var _records: PackedByteArray  # in the order of their keys
var _count := 0
var _along_solution := {}  # by position


func _init(table: Table) -> void:
	if not _load(table):
		_walk_solution(table)


## UNKNOWN for a position that cannot be won, or that the data does not hold.
func moves_left(values: PackedInt32Array) -> int:
	if _count == 0:
		return _along_solution.get(values, UNKNOWN)
	var key := 0
	for at in range(0, _factors.size(), 2):
		var value := values[_factors[at]]
		if value < 0 or value >= _weights.size():
			return UNKNOWN
		key = (key + _factors[at + 1] * _weights[value]) & KEY_MASK
	var low := 0
	var high := _count
	while low < high:
		var middle := (low + high) >> 1
		var record := _records.decode_u64(middle * RECORD_BYTES) & ((1 << 8 * RECORD_BYTES) - 1)
		if record >> MOVES_BITS == key:
			return record & ((1 << MOVES_BITS) - 1)
		if record >> MOVES_BITS < key:
			low = middle + 1
		else:
			high = middle
	return UNKNOWN


func _load(table: Table) -> bool:
	if not table.hints_checksum:
		return false
	var path := table.path.get_basename() + ".tres"
	var resource := load(path) if ResourceLoader.exists(path) else null
	var text := str(resource.get_meta("distances", "")) if resource else ""
	_records = Marshalls.base64_to_raw(text)
	if _records.is_empty() or _checksum(_records) != table.hints_checksum:
		push_warning("Puzzle Rooms gives poorer hints, as %s is missing or of another export." % path)
		return false
	@warning_ignore("integer_division")
	_count = _records.size() / RECORD_BYTES
	_records.append(0)  # so that the last record too can be read as eight bytes
	_factors = table.factors
	_weights = table.weights
	return true


func _checksum(bytes: PackedByteArray) -> String:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(bytes)
	return hashing.finish().hex_encode()


func _walk_solution(table: Table) -> void:
	var walker := State.new(table)
	for at in range(0, table.solution.size(), 2):
		_along_solution[walker.values.duplicate()] = (table.solution.size() - at) >> 1
		walker.make(State.Move.new(table.actions[table.solution[at]], table.solution[at + 1]))
	_along_solution[walker.values] = 0
