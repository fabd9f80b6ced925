// Plays games.json of the current folder with the Unity scripts that need no UnityEngine, and prints each fault.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Web.Script.Serialization;
using PuzzleRooms;

class PlayGames
{
    class Step
    {
        public object move = null;
        public bool made = false, solved = false;
        public int count = 0;
        public int[] values = null;
    }

    class Expected
    {
        public string id = "", stem = "";
        public int par = 0;
        public Step[] wandering = null, solution = null;
    }

    static readonly JavaScriptSerializer Json = new JavaScriptSerializer { MaxJsonLength = int.MaxValue };

    static Move MoveOf(object item) => item is int ? (int)item : Json.ConvertToType<Move>(item);

    static IEnumerable<string> Faults(Expected expected)
    {
        var sidecar = Json.Deserialize<Sidecar>(File.ReadAllText(expected.stem + ".json"));
        var table = sidecar.Table;
        if (sidecar.Id != expected.id || table.Problem() != null) yield return "is not read: " + table.Problem();
        var game = new Game(table);
        foreach (var step in expected.wandering)
        {
            bool made = step.move == null ? game.Undo().Any() : game.Play(MoveOf(step.move));
            bool alike = made == step.made && game.IsSolved == step.solved && game.MoveCount == step.count;
            if (!alike || !game.Values.SequenceEqual(step.values)) yield return "differs after " + Json.Serialize(step);
        }
        var restored = Game.Restore(table, game.Save());
        if (!restored.Values.SequenceEqual(game.Values)) yield return "is not restored";
        if (Game.Restore(table, new SavedGame { fingerprint = "other" }) != null) yield return "restores another game";
        if (restored.Assisted) yield return "is restored as assisted";
        game.Assisted = true;
        if (!Game.Restore(table, game.Save()).Assisted) yield return "forgets that it was assisted";
        foreach (string fault in DragFaults(table, expected)) yield return fault;
        game = new Game(table);
        bool played = expected.solution.All(step => game.Play(MoveOf(step.move)));
        if (!played || !game.IsSolved || game.MoveCount != expected.par) yield return "is not won in par";
        table.win[0] = table.start.Length;
        if (table.Problem() != "its table is damaged") yield return "takes a damaged table";
        table.version++;
        if (!table.Problem().Contains("version 2")) yield return "takes a newer table";
    }

    // Makes the solution by slanted rays that stray a little, and pulls each piece far beyond whatever stops it.
    static IEnumerable<string> DragFaults(Table table, Expected expected)
    {
        var game = new Game(table);
        float[] grip = { 1, 0.5f, 2 }, direction = { 0.3f, -1, 0.2f };
        foreach (var move in expected.solution.Select(step => MoveOf(step.move)).Where(each => each.direction != ""))
        {
            var action = game.ActionOf(move);
            var drag = new PieceDrag(game, table.actions.Where(each => each.index == move.piece), grip);
            Func<float, float[]> eye = cells =>
                grip.Select((at, axis) => at + cells * action.drag[axis] + 0.02f - 3 * direction[axis]).ToArray();
            drag.Pull(eye(0.3f), direction);
            if (drag.Move.HasValue) yield return "moves at a touch";
            drag.Pull(eye(30), direction);
            var furthest = drag.Move.Value;
            var shown = action.drag.Select(step => step * furthest.distance).ToArray();
            furthest.distance++;
            bool goesOn = Game.Restore(table, game.Save()).Play(furthest);
            if (goesOn || !drag.Offset.SequenceEqual(shown)) yield return "is not dragged up to what stops it";
            drag.Pull(eye(move.distance - 0.3f), direction);
            drag.Pull(eye(30), new float[] { 0, 1, 0 });
            if (!drag.Move.Equals(move)) yield return "is not dragged as " + Json.Serialize(move);
            game.Play(move);
        }
    }

    static void Main()
    {
        var games = Json.Deserialize<Expected[]>(File.ReadAllText("games.json"));
        foreach (var game in games)
            foreach (string fault in Faults(game).Take(3)) Console.WriteLine($"{game.id} {fault}");
        Console.WriteLine($"played {games.Length}");
    }
}
