// Retake plays, films and checks the kits' data files, and holds the engine's tools.
package main

import "github.com/retake-engine/retake/internal/tool"

func main() { tool.App().Main() }
