extends Node
## A few synthesised notes for each event. To use a recording, set the `stream` of the child of that name.

const RATE := 22050
const TUNES := {  # the seconds of one note, and the notes in hertz
	"moved": [0.09, [660]],
	"undone": [0.06, [550, 440]],
	"blocked": [0.1, [155, 130]],
	"restarted": [0.05, [587, 440, 330]],
	"hinted": [0.08, [880, 1175]],
	"solved": [0.14, [523, 659, 784, 1047, 1319]],
}


func _ready() -> void:
	for event: String in TUNES:
		if not has_node(event):
			var player := AudioStreamPlayer.new()
			player.name = event
			player.stream = _tune(TUNES[event][0], TUNES[event][1])
			player.volume_db = -12
			add_child(player)


func play(event: String) -> void:
	(get_node(event) as AudioStreamPlayer).play()


func _tune(seconds: float, pitches: Array) -> AudioStreamWAV:
	var length := int(seconds * RATE)
	var samples := PackedByteArray()
	samples.resize(2 * length * pitches.size())
	for note in pitches.size():
		for at in length:
			var phase: float = TAU * pitches[note] * at / RATE
			var loudness := minf(at / 80.0, 1) * (1 - float(at) / length) ** 2
			samples.encode_s16(2 * (note * length + at), int(24000 * loudness * (sin(phase) + 0.25 * sin(2 * phase))))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = samples
	return stream
