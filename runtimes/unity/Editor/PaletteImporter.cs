using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Imports a palette as it is: each small square is one paint, which mipmaps would mix with others.</summary>
    class PaletteImporter : AssetPostprocessor
    {
        public override uint GetVersion() => 1;

        void OnPreprocessTexture()
        {
            string name = Path.GetFileName(assetPath);
            if (!name.Contains("_palette_") || !IsExported(name)) return;
            var importer = (TextureImporter)assetImporter;
            importer.textureType = TextureImporterType.Default; // a 2D project would make it a sprite
            importer.mipmapEnabled = false;
            importer.textureCompression = TextureImporterCompression.Uncompressed;
            importer.filterMode = FilterMode.Point;
            importer.wrapMode = TextureWrapMode.Clamp;
            importer.alphaSource = TextureImporterAlphaSource.FromInput; // it says how see-through a paint is
            importer.sRGBTexture = !name.Contains("_palette_roughness") && !name.Contains("_palette_metal");
        }

        /// <summary>Whether a sidecar in the folder above lists the texture, so that it is not one of the user's.</summary>
        bool IsExported(string name)
        {
            string folder = Path.GetDirectoryName(Path.GetDirectoryName(assetPath));
            return Directory.Exists(folder) && Directory.EnumerateFiles(folder, "*.json")
                .Select(File.ReadAllText)
                .Any(text => text.Contains("\"puzzle-rooms") && text.Contains($"/{name}\""));
        }
    }
}
