extends RefCounted
## Counts the time, moves, undos and hints in each room up to its first win. The file stays on the player's disk.

const Launch := preload("launch.gd")
const Room := preload("../puzzle_rooms/room.gd")
const World := preload("world.gd")
const VERSION := 1

var _launch: Launch
var _name: String
var _rooms := {}


## Goes on with the log of this name, if there is one.
func _init(launch: Launch, name: String) -> void:
	_launch = launch
	_name = name
	if not launch.is_fresh:
		_rooms = World.read_json(launch.folder.path_join(name)).get("rooms", {})


## Adds to a room's "seconds", "moves", "undos", "hints", "resets" or "refused".
func count(room: Room, what: String, amount := 1.0) -> void:
	var entry := _entry(room)
	if not entry.solved and not room.is_auto_solving:
		entry[what] += amount


func note_win(room: Room) -> void:
	var entry := _entry(room)
	if not entry.solved:
		entry.solved = true
		entry.assisted = room.assisted


func write(title: String) -> void:
	if _launch.is_fresh or _rooms.is_empty():
		return
	for entry: Dictionary in _rooms.values():
		entry.seconds = snappedf(entry.seconds, 0.01)
		for what: String in ["moves", "undos", "hints", "resets", "refused"]:
			entry[what] = int(entry[what])
	var content := {"format": "puzzle-rooms-log", "version": VERSION, "game": title, "rooms": _rooms}
	_launch.write(_name, JSON.stringify(content, " ", false))


func _entry(room: Room) -> Dictionary:
	if _rooms.get(room.puzzle_id, {}).get("fingerprint") != room.table.fingerprint:
		_rooms[room.puzzle_id] = {
			"fingerprint": room.table.fingerprint,
			"seconds": 0.0,
			"moves": 0,
			"undos": 0,
			"hints": 0,
			"resets": 0,
			"refused": 0,
			"solved": false,
			"assisted": false,
		}
	return _rooms[room.puzzle_id]
