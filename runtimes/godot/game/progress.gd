extends RefCounted
## What the player has done, kept between runs.

const Room := preload("../puzzle_rooms/room.gd")
const PATH := "user://progress.cfg"

## The id of the room that the player was in last.
var last_room: String:
	get:
		return str(_file.get_value("game", "last_room", ""))
	set(id):
		_file.set_value("game", "last_room", id)

var _file := ConfigFile.new()
var _kept: bool


## Progress that is not `kept` is neither read nor written.
func _init(kept: bool) -> void:
	_kept = kept
	if kept:
		_file.load(PATH)  # there is none at the first run


## Puts a room as the player left it. A room whose puzzle has been replaced starts afresh.
func resume(room: Room) -> void:
	if has_visited(room.puzzle_id) and not room.table.problem and not room.restore(_record(room.puzzle_id)):
		_file.erase_section_key("rooms", _key(room.puzzle_id))


func note(room: Room) -> void:
	if room.table.problem:
		return
	var record := room.save()
	var best := best_moves(room.puzzle_id)
	if room.is_solved and not room.assisted:
		best = mini(best, room.move_count) if best else room.move_count
	record.merge({"best": best, "par": room.table.par, "solved": room.is_solved or has_solved(room.puzzle_id)})
	_file.set_value("rooms", _key(room.puzzle_id), record)


## Where the player has stood to play a room, or null.
func place_of(id: String) -> Variant:
	return _file.get_value("places", _key(id)) if _file.has_section_key("places", _key(id)) else null


func note_place(id: String, place: Vector3) -> void:
	if place_of(id) == null:
		_file.set_value("places", _key(id), place)


func has_visited(id: String) -> bool:
	return not _record(id).is_empty()


func has_solved(id: String) -> bool:
	return _record(id).get("solved", false)


## 0 unless the player has solved it without the auto-solve.
func best_moves(id: String) -> int:
	return _record(id).get("best", 0)


func par(id: String) -> int:
	return _record(id).get("par", 0)


func erase() -> void:
	_file.clear()


## The file is replaced whole, so that a crash cannot leave half of one.
func write() -> void:
	if _kept and _file.save(PATH + ".new") == OK:
		DirAccess.rename_absolute(PATH + ".new", PATH)


func _record(id: String) -> Dictionary:
	return _file.get_value("rooms", _key(id), {})


func _key(id: String) -> String:
	return "id_" + id.uri_encode()
