using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Gives an exported model its colliders, the ranges of its lights, and the component that plays it.</summary>
    class PuzzleRoomImporter : AssetPostprocessor
    {
        readonly List<GameObject> movable = new List<GameObject>();
        readonly Dictionary<GameObject, float> lightRanges = new Dictionary<GameObject, float>();

        string SidecarPath => Path.ChangeExtension(assetPath, ".json");

        public override uint GetVersion() => 1;

        void OnPreprocessModel()
        {
            if (!assetPath.EndsWith(".fbx", StringComparison.Ordinal)) return;
            context.DependsOnSourceAsset(SidecarPath);
            if (SidecarText() == null) return;
            // The table's poses fit the nodes as the file has them.
            var importer = (ModelImporter)assetImporter;
            importer.preserveHierarchy = true;
            importer.bakeAxisConversion = false;
        }

        void OnPostprocessGameObjectWithUserProperties(GameObject node, string[] names, object[] values)
        {
            int range = Array.IndexOf(names, "puzzle_range");
            if (range >= 0) lightRanges[node] = Convert.ToSingle(values[range]);
            int kind = Array.IndexOf(names, "puzzle_collider");
            if (kind >= 0) AddCollider(node, values[kind] as string);
        }

        void AddCollider(GameObject node, string kind)
        {
            var box = node.AddComponent<BoxCollider>();
            box.center = Vector3.zero;
            box.size = Vector3.one; // the node's scale is the size of the box
            box.isTrigger = kind == "trigger";
            if (kind == "movable") movable.Add(node);
        }

        void OnPostprocessModel(GameObject root)
        {
            foreach (var part in movable.Select(node => node.transform.parent.gameObject).Distinct())
                part.AddComponent<Rigidbody>().isKinematic = true;
            movable.Clear();
            foreach (var light in root.GetComponentsInChildren<Light>(true))
                if (lightRanges.ContainsKey(light.gameObject)) light.range = lightRanges[light.gameObject];
            lightRanges.Clear();
            string text = SidecarText();
            if (text == null) return;
            bool isLevel = !text.Contains("\"puzzles\":");
            if (!isLevel || text.Contains("\"table\":")) root.AddComponent<PuzzleRoom>().sidecarText = text;
            if (!isLevel) return;
            var level = root.AddComponent<PuzzleLevel>();
            level.places = JsonUtility.FromJson<Sidecar>(text).export.rooms;
            level.roomModels = level.places.Select(place => ModelBeside(place.model)).ToArray();
        }

        /// <summary>The text of the model's sidecar, or null if it is no export of Puzzle Rooms.</summary>
        string SidecarText()
        {
            bool exists = assetPath.EndsWith(".fbx", StringComparison.Ordinal) && File.Exists(SidecarPath);
            string text = exists ? File.ReadAllText(SidecarPath) : "";
            return text.Contains("\"puzzle-rooms") ? text : null;
        }

        GameObject ModelBeside(string file)
        {
            string path = assetPath.Substring(0, assetPath.LastIndexOf('/') + 1) + file;
            context.DependsOnArtifact(path);
            return AssetDatabase.LoadAssetAtPath<GameObject>(path);
        }
    }
}
