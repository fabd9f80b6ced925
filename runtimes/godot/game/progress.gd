extends RefCounted
## What the player has done, kept between runs.

const Launch := preload("launch.gd")
const Room := preload("../puzzle_rooms/room.gd")
const FILE := "progress.cfg"
const EARLIER_PATH := "user://progress.cfg"

## The id of the room that the player was in last.
var last_room: String:
	get:
		return str(_file.get_value("game", "last_room", ""))
	set(id):
		_file.set_value("game", "last_room", id)
## The name of this playthrough's log.
var log_name: String:
	get:
		if not _file.has_section_key("game", "log"):
			_file.set_value("game", "log", "log-%08x.json" % randi())
		return _file.get_value("game", "log")
var has_begun: bool:
	get:
		var keys := _file.get_section_keys("rooms") if _file.has_section("rooms") else PackedStringArray()
		return _file.has_section("places") or Array(keys).any(_is_played)

var _file := ConfigFile.new()
var _launch: Launch


func _init(launch: Launch) -> void:
	_launch = launch
	if not launch.is_fresh and _file.load(launch.folder.path_join(FILE)) != OK and launch.has_earlier_progress:
		_file.load(EARLIER_PATH)


## Forgets a room if its puzzle has been replaced, and with it every place, since its door is shut again.
func check_room(id: String, table: Room.Table) -> void:
	if has_visited(id) and not table.problem and str(_record(id).get("fingerprint")) != table.fingerprint:
		_file.erase_section_key("rooms", _key(id))
		_forget_places()


## Forgets where the player has been if the level is not the one that they were in.
func check_level(stamp: String) -> void:
	if _file.get_value("game", "level", "") != stamp:
		_file.set_value("game", "level", stamp)
		_forget_places()


## Puts a room as the player left it.
func resume(room: Room) -> void:
	if has_visited(room.puzzle_id):
		room.restore(_record(room.puzzle_id))


## Stores how a room stands. A `perfect` win is remembered for good.
func note(room: Room, perfect := false) -> void:
	if room.table.problem:
		return
	var id := room.puzzle_id
	var best := best_moves(id)
	if room.is_solved and not room.assisted:
		best = mini(best, room.move_count) if best else room.move_count
	var record := _record(id).merged(room.save(), true)
	record.merge({"best": best, "par": room.table.par, "solved": room.is_solved or has_solved(id)}, true)
	record.perfect = perfect or is_perfect(id)
	_file.set_value("rooms", _key(id), record)


## A dictionary that is saved with a room's record, for the game to fill.
func attempt_at(room: Room) -> Dictionary:
	if not has_visited(room.puzzle_id):
		note(room)
	return _record(room.puzzle_id).get_or_add("attempt", {})


## Where the player has stood to play a room, or null. The empty id stands for where they were last.
func place_of(id: String) -> Variant:
	return _file.get_value("places", _key(id)) if _file.has_section_key("places", _key(id)) else null


func note_place(id: String, place: Transform3D) -> void:
	_file.set_value("places", _key(id), place)


## Notes that the player has read a rule, or the meaning of a sign.
func learn(text: String) -> void:
	_file.set_value("learnt", text.md5_text(), true)


func has_learnt(text: String) -> bool:
	return _file.has_section_key("learnt", text.md5_text())


func has_visited(id: String) -> bool:
	return not _record(id).is_empty()


func has_solved(id: String) -> bool:
	return _record(id).get("solved", false)


func is_perfect(id: String) -> bool:
	return _record(id).get("perfect", false)


## The fewest moves of a win. It is 0 unless the player has won without the auto-solve.
func best_moves(id: String) -> int:
	return _record(id).get("best", 0)


func par(id: String) -> int:
	return _record(id).get("par", 0)


func erase() -> void:
	_file.clear()


func write() -> void:
	if not _launch.is_fresh:
		_launch.write(FILE, _file.encode_to_text())


func _is_played(key: String) -> bool:
	var record: Dictionary = _file.get_value("rooms", key)
	return record.get("solved", false) or not record.get("moves", []).is_empty()


func _forget_places() -> void:
	if _file.has_section("places"):
		_file.erase_section("places")


func _record(id: String) -> Dictionary:
	return _file.get_value("rooms", _key(id), {})


func _key(id: String) -> String:
	return "id_" + id.uri_encode()
