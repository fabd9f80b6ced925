// Reads rays from standard input, and prints the part that each is aimed at.
// A line has a field "distance,is trigger,part,meets its meshes" for each collider on the ray.
using System;
using System.Globalization;
using System.Linq;
using PuzzleRooms;

static class AimRays
{
    static void Main()
    {
        for (string line = Console.ReadLine(); line != null; line = Console.ReadLine())
        {
            var fields = line.Split(' ').Select(field => field.Split(',')).ToArray();
            var hits = fields.Select(field => new AimHit<string>
            {
                Distance = float.Parse(field[0], CultureInfo.InvariantCulture),
                IsTrigger = bool.Parse(field[1]),
                Part = field[2] == "" ? null : field[2],
            });
            Func<string, bool> meetsMeshes = part => fields.Any(field => field[2] == part && bool.Parse(field[3]));
            Console.WriteLine(Aim.Seen(hits, meetsMeshes).Part ?? "nothing");
        }
    }
}
