// The number of moves that are left in each position. This file needs no UnityEngine.
using System;
using System.Collections.Generic;
using System.Security.Cryptography;

namespace PuzzleRooms
{
    /// <summary>
    /// Reads the file that the solver has written beside the sidecar. Without that file, it knows only the positions
    /// along the stored solution.
    /// </summary>
    public class Distances
    {
        public const int Unknown = int.MaxValue;
        const int RecordBytes = 7, MovesBits = 18;
        const long KeyMask = (1L << 38) - 1;

        readonly HintData data;
        readonly long[] records; // in the order of their keys, or null
        readonly Dictionary<string, int> alongSolution = new Dictionary<string, int>();

        /// <summary>Whether the file is there, and belongs to this table.</summary>
        public bool HasFile => records != null;

        public Distances(Table table, byte[] file)
        {
            data = table.hints;
            if (file != null && Checksum(file) == data.checksum) records = Unpacked(file);
            else WalkSolution(table);
        }

        /// <summary>Unknown for a position that cannot be won, or that the data does not hold.</summary>
        public int MovesLeft(int[] values)
        {
            int left;
            if (!HasFile) return alongSolution.TryGetValue(string.Join(",", values), out left) ? left : Unknown;
            long key = 0;
            for (int at = 0; at < data.factors.Length; at += 2)
            {
                int value = values[data.factors[at]];
                if (value < 0 || value >= data.weights.Length) return Unknown;
                key = (key + data.factors[at + 1] * data.weights[value]) & KeyMask;
            }
            int place = Array.BinarySearch(records, key << MovesBits);
            if (place < 0) place = ~place; // the next higher record, which has this key if any has
            bool found = place < records.Length && records[place] >> MovesBits == key;
            return found ? (int)(records[place] - (key << MovesBits)) : Unknown;
        }

        static string Checksum(byte[] file)
        {
            using (var hashing = SHA256.Create())
                return BitConverter.ToString(hashing.ComputeHash(file)).Replace("-", "").ToLowerInvariant();
        }

        static long[] Unpacked(byte[] file)
        {
            var unpacked = new long[file.Length / RecordBytes];
            for (int at = 0; at < file.Length; at++)
                unpacked[at / RecordBytes] |= (long)file[at] << 8 * (at % RecordBytes);
            return unpacked;
        }

        void WalkSolution(Table table)
        {
            var walker = new Game(table);
            for (int at = 0; at < table.solution.Length; at += 2)
            {
                alongSolution[string.Join(",", walker.Values)] = (table.solution.Length - at) / 2;
                walker.Play(table.actions[table.solution[at]].ToMove(table.solution[at + 1]));
            }
            alongSolution[string.Join(",", walker.Values)] = 0;
        }
    }
}
