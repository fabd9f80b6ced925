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
        for (int turn = 0; turn < 1000 && !game.IsSolved; turn++)
        {
            var hint = game.Hint();
            if (hint.Move.HasValue) game.Play(hint.Move.Value);
            for (int undo = 0; undo < hint.Undo; undo++) game.Undo();
        }
        if (!game.IsSolved) yield return "is not solved by its hints";
        game = new Game(table);
        bool played = expected.solution.All(step => game.Play(MoveOf(step.move)));
        if (!played || !game.IsSolved || game.MoveCount != expected.par) yield return "is not won in par";
        table.win[0] = table.start.Length;
        if (table.Problem() != "its table is damaged") yield return "takes a damaged table";
        table.version++;
        if (!table.Problem().Contains("version 2")) yield return "takes a newer table";
    }

    static void Main()
    {
        var games = Json.Deserialize<Expected[]>(File.ReadAllText("games.json"));
        foreach (var game in games)
            foreach (string fault in Faults(game).Take(3)) Console.WriteLine($"{game.id} {fault}");
        Console.WriteLine($"played {games.Length}");
    }
}
