package glyph

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Installed returns the font files in the system's font folders, sorted. It does
// without go-text's fontscan, whose tables every program would build at start-up.
func Installed() (paths []string) {
	for _, folder := range fontFolders() {
		if !filepath.IsAbs(folder) { // a variable that it starts with is not set
			continue
		}
		// The separator makes it follow a folder that is a link. What cannot be read has no fonts for us.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			if IsFontFile(path) {
				paths = append(paths, filepath.ToSlash(path))
			}
			return nil
		})
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// IsFontFile reports whether a file is named like a font.
func IsFontFile(path string) bool {
	return slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path)))
}

func fontFolders() []string {
	home, _ := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		return []string{filepath.Join(os.Getenv("WINDIR"), "Fonts"), filepath.Join(os.Getenv("LOCALAPPDATA"), "Microsoft", "Windows", "Fonts")}
	case "darwin":
		return []string{"/System/Library/Fonts", "/Library/Fonts", filepath.Join(home, "Library", "Fonts")}
	}
	folders := []string{
		"/usr/share/fonts", "/usr/local/share/fonts", filepath.Join(home, ".fonts"),
		filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "fonts"),
	}
	for _, data := range filepath.SplitList(os.Getenv("XDG_DATA_DIRS")) {
		folders = append(folders, filepath.Join(data, "fonts"))
	}
	return folders
}
