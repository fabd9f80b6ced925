using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Gives an exported model its colliders, and the component that plays it.</summary>
    class PuzzleRoomImporter : AssetPostprocessor
    {
        readonly List<GameObject> movable = new List<GameObject>();

        string SidecarPath => Path.ChangeExtension(assetPath, ".json");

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
            int at = Array.IndexOf(names, "puzzle_collider");
            if (at < 0) return;
            string kind = values[at] as string;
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
            string text = SidecarText();
            if (text == null) return;
            bool isLevel = !text.Contains("\"puzzles\":");
            if (!isLevel || text.Contains("\"table\":")) root.AddComponent<PuzzleRoom>().sidecarText = text;
            if (!isLevel) return;
            var level = root.AddComponent<PuzzleLevel>();
            level.places = JsonUtility.FromJson<Sidecar>(text).export.rooms;
            level.roomModels = level.places.Select(place => ModelBeside(place.model)).ToArray();
        }

        /// <summary>Null unless the model is an export of Puzzle Rooms.</summary>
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
