// Reads a level's sidecar from standard input, counts the rooms that the arguments name, and prints what follows.
using System;
using System.Globalization;
using System.Linq;
using System.Web.Script.Serialization;
using PuzzleRooms;

static class PlayLevel
{
    // Says at which stop a part is, with a fraction between two, at each quarter of the gate's time.
    static string Way(GateMove move) => string.Join(" ", new[] { 0, 0.25f, 0.5f, 0.75f, 1 }.Select(time =>
    {
        float onward;
        return (move.StopAt(time, out onward) + onward).ToString("0.##", CultureInfo.InvariantCulture);
    }));

    static void Main(string[] rooms)
    {
        var json = new JavaScriptSerializer { MaxJsonLength = int.MaxValue };
        var sidecar = json.Deserialize<LevelSidecar>(Console.In.ReadToEnd());
        Console.WriteLine(sidecar.Problem() ?? "read");
        var progress = new LevelProgress(sidecar.export);
        progress.SealLit += seal => Console.WriteLine($"lit {seal.node}");
        progress.GateOpened += gate => Console.WriteLine($"opened {gate.node}: {Way(gate.moves[0])}");
        progress.Completed += () => Console.WriteLine("completed");
        foreach (string room in rooms)
        {
            Console.WriteLine($"solved {room}");
            progress.Count(room);
        }
    }
}
