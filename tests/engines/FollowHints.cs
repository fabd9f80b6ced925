// Makes the moves of each game in games.json, follows the hints, and prints what that took.
using System;
using System.IO;
using System.Linq;
using System.Web.Script.Serialization;
using PuzzleRooms;

static class FollowHints
{
    class Astray
    {
        public string stem = "";
        public object[] moves = null;
    }

    static readonly JavaScriptSerializer Json = new JavaScriptSerializer { MaxJsonLength = int.MaxValue };

    static object Followed(Astray astray)
    {
        var table = Json.Deserialize<Sidecar>(File.ReadAllText(astray.stem + ".json")).Table;
        string file = astray.stem + ".bytes";
        var hints = new Hints(table, File.Exists(file) ? File.ReadAllBytes(file) : null);
        var game = new Game(table);
        foreach (object item in astray.moves) game.Play(item is int ? (int)item : Json.ConvertToType<Move>(item));
        int undone = hints.Next(game).Undo;
        for (int undo = 0; undo < undone; undo++) game.Undo();
        int before = game.MoveCount;
        for (int turn = 0; turn < 200 && !game.IsSolved; turn++) game.Play(hints.Next(game).Move.Value);
        return new { won = game.IsSolved, undone, added = game.MoveCount - before };
    }

    static void Main()
    {
        var games = Json.Deserialize<Astray[]>(File.ReadAllText("games.json"));
        Console.WriteLine(Json.Serialize(games.Select(Followed).ToArray()));
    }
}
