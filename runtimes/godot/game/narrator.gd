extends RefCounted
## Gives the HUD a room's heading, words and colours, and shows its rules until the player has learnt them.

const Hud := preload("hud.gd")
const Progress := preload("progress.gd")
const Room := preload("../puzzle_rooms/room.gd")
const World := preload("world.gd")
const LESSON_MOVES := 3  # after which the rules go away

var _hud: Hud
var _world: World
var _progress: Progress


func _init(hud: Hud, world: World, progress: Progress) -> void:
	_hud = hud
	_world = world
	_progress = progress


## Greets a player who has come to a room, and notes their visit.
func introduce(room: Room) -> void:
	var table := room.table
	if table.problem:
		_hud.say(tr("This room cannot be played: %s.") % table.problem, "", 60)
		return
	if table.words.get("entering") and not _progress.has_visited(room.puzzle_id):
		_hud.say(tr(table.words.entering), "", 6)
	_progress.last_room = room.puzzle_id
	_progress.note(room)
	_hud.take_colours(table.colours)
	_hud.shows_rules = not room.is_solved and not _lesson_of(room).all(_progress.has_learnt)


## Shows a room's heading and state, or none.
func show_room(room: Room) -> void:
	if not room:
		_hud.show_room(null, "")
		return
	var id := room.puzzle_id
	var words := [tr("Room %d of %d") % [_world.ids.find(id) + 1, _world.ids.size()], _world.title_of(id)]
	if _world.is_optional(id):
		words.append(tr("optional"))
	_hud.show_room(room, "  ·  ".join(words.filter(func(word: String) -> bool: return word != "")))


## Shows a room after a move, and takes its rules away once they are learnt.
func follow(room: Room) -> void:
	show_room(room)
	if (room.is_solved or room.move_count >= LESSON_MOVES) and not _lesson_of(room).all(_progress.has_learnt):
		_lesson_of(room).map(_progress.learn)
		_hud.shows_rules = false


## The texts of a room's rule and of its signs.
func _lesson_of(room: Room) -> Array:
	var lesson := room.table.lesson
	return [lesson.rule] + lesson.signs.map(func(meaning: Dictionary) -> String: return meaning.text) if lesson else []
