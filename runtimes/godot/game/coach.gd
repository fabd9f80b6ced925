extends Node
## Answers what the player does with a puzzle: it gives hints, takes a reset back, judges a win and keeps the log.

signal changed(room: Room)
signal won(room: Room)

const Controls := preload("controls.gd")
const Hands := preload("hands.gd")
const Hud := preload("hud.gd")
const PlayLog := preload("play_log.gd")
const Progress := preload("progress.gd")
const Room := preload("../puzzle_rooms/room.gd")
const Sounds := preload("sounds.gd")
const FORGIVEN_SLIPS := 2  # refused moves that a perfect win may have
const CANDIDATES := 3  # parts among which a nudge hides the right one

var progress: Progress
var play_log: PlayLog
## The room that the player attends to, or null.
var room: Room:
	set(value):
		if _has_nudged:  # its hint would mislead in another room
			_hud.hush()
		room = value
		_has_nudged = false

var _has_nudged := false

@onready var _hands: Hands = $"../Hands"
@onready var _hud: Hud = $"../Hud"
@onready var _sounds: Sounds = $"../Sounds"


func _process(delta: float) -> void:
	if room and not room.table.problem:
		play_log.count(room, "seconds", delta)


## Starts to follow what happens in a room.
func watch(watched: Room) -> void:
	watched.moved.connect(_on_moved.bind(watched).unbind(1))
	watched.undone.connect(_on_undone.bind(watched))
	watched.restarted.connect(_on_restarted.bind(watched))
	watched.blocked.connect(_on_blocked.bind(watched))
	watched.solved.connect(_on_solved.bind(watched))


## Takes back a move or, at the start, the last reset.
func undo() -> void:
	var attempt := progress.attempt_at(room)
	if not room.undo() and attempt.has("before_reset"):
		var before: Dictionary = attempt.before_reset
		attempt.erase("before_reset")
		attempt.refused = before.refused
		room.restore(before.saved)


func reset() -> void:
	if room.move_count == 0:
		return
	var attempt := progress.attempt_at(room)
	attempt.before_reset = {"saved": room.save(), "refused": attempt.get("refused", 0)}
	attempt.refused = 0
	if room.is_solved:  # hints count against every try up to a win
		attempt.hints = 0
	play_log.count(room, "resets")
	room.reset()
	_hud.say(tr("The room is reset. %s takes that back.") % Controls.name_of("undo", _hud.uses_gamepad))


## Nudges at the first call in a position, and shows the move at the second.
func hint() -> void:
	var next := room.hint()
	_sounds.play("hinted")
	if next.is_empty():
		_hud.say(tr("This room is solved.") if room.is_solved else tr("No solution is known."))
		return
	_tally(room, "hints")
	if next.has("undo"):
		_hud.say(tr("Undo %s to get back on the way.") % _hud.moves_in_words(next.undo))
	elif _has_nudged or not room.part_for(next.move):
		_hands.show_hint(next.move)
		_explain(next)
	elif next.has("nudge"):
		_has_nudged = true
		_hud.say(tr(next.nudge) + "\n" + tr("%s again shows the move.") % _hint_key(), "", 12)
	else:
		_nudge(next.move)


func _explain(next: Dictionary) -> void:
	if next.has("reason"):
		_hud.say(tr(next.reason), "", 20)
	else:
		_hud.say(tr("Slide it along the arrow.") if room.travel_of(next.move) else tr("Try this one."))


func _hint_key() -> String:
	return Controls.name_of("hint", _hud.uses_gamepad)


func _nudge(move: Variant) -> void:
	_has_nudged = true
	var key := _hint_key()
	var part := room.part_for(move)
	var candidates: Array[Node3D] = [part]
	if room.travel_of(move):
		_hud.say(tr("This piece moves next. %s again shows where.") % key, "", 6)
	else:
		var left := room.parts.filter(func(each: Node3D) -> bool: return each.visible or each == part)
		var first := left.find(part) - left.find(part) % CANDIDATES
		first = maxi(0, mini(first, left.size() - CANDIDATES))
		candidates.assign(left.slice(first, first + CANDIDATES))
		_hud.say(tr("One of these is a good move. %s again shows which.") % key, "", 6)
	_hands.show_nudge(candidates)


func _tally(played: Room, what: String) -> void:
	var attempt := progress.attempt_at(played)
	attempt[what] = attempt.get(what, 0) + 1
	play_log.count(played, what)


func _on_moved(played: Room) -> void:
	if not (played.is_solved and played.assisted):
		play_log.count(played, "moves")
	_on_changed(played, "moved")


func _on_undone(played: Room) -> void:
	play_log.count(played, "undos")
	_on_changed(played, "undone")


## A win that comes back after a reset brings back what it cost, or its last move could be made again for a perfect one.
func _on_restarted(played: Room) -> void:
	var attempt := progress.attempt_at(played)
	if played.is_solved:
		attempt.merge(attempt.get("at_win", {}), true)
	_on_changed(played, "restarted")


func _on_changed(played: Room, event: String) -> void:
	progress.note(played)
	_sounds.play(event)
	if played == room:
		_has_nudged = false
		_hands.clear_hint()
		_hud.hush()
	changed.emit(played)


func _on_blocked(move: Variant, played: Room) -> void:
	if played == room and not room.is_solved:
		_tally(room, "refused")
		_sounds.play("blocked")
		_hands.show_blocked(move)


func _on_solved(played: Room) -> void:
	var attempt := progress.attempt_at(played)
	var is_in_par := played.move_count <= played.table.par
	var is_unaided: bool = not played.assisted and attempt.get("hints", 0) == 0
	var is_perfect: bool = is_in_par and is_unaided and attempt.get("refused", 0) <= FORGIVEN_SLIPS
	attempt.at_win = {"hints": attempt.get("hints", 0), "refused": attempt.get("refused", 0)}
	progress.note(played, is_perfect)
	play_log.note_win(played)
	_sounds.play("solved")
	var headline := tr("Perfect!") if is_perfect else tr("Solved!")
	var lines := [_verdict(played, attempt)]
	if played.table.words.get("solving"):
		lines.push_front(tr(played.table.words.solving))
	_hud.say("\n".join(lines), tr("Solved for you") if played.assisted else headline, 6)
	if is_perfect:
		_hud.throw_confetti()
	won.emit(played)


func _verdict(played: Room, attempt: Dictionary) -> String:
	var moves := _hud.moves_in_words(played.move_count)
	if played.assisted:
		return tr("Reset to try it yourself, or walk on.")
	if played.table.par and played.move_count > played.table.par:
		return tr("%s. It can be done in %d.") % [moves, played.table.par]
	if attempt.get("hints", 0):
		return tr("%s, with hints.") % moves
	if attempt.get("refused", 0) > FORGIVEN_SLIPS:
		return tr("%s, and %d tries that were blocked.") % [moves, attempt.refused]
	return tr("%s: it cannot be done in fewer.") % moves if played.table.par else moves
