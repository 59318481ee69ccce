package session

import (
	"fmt"
	"maps"
	"strconv"

	"github.com/retake-engine/retake"
)

// applyPreset fills in what no flag and no take gave, from the game's own files.
func (s *Session) applyPreset(options []retake.Option) error {
	if s.spec.Preset == nil || s.recorded {
		return nil
	}
	preset, err := s.spec.Preset(s.files, maps.Clone(s.options))
	if err != nil {
		return err
	}
	if text, ok := preset["seed"]; ok && findOption(options, "seed") < 0 {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return fmt.Errorf("the game's Spec.Preset gives the seed %.40q, which is no whole number", text)
		}
		if s.config.Take == "" {
			s.script.Seed = seed
		}
		preset = maps.Clone(preset)
		delete(preset, "seed")
	}
	if preset, err = standardize(options, preset, "", "--"); err != nil {
		return fmt.Errorf("the game's Spec.Preset: %w", err)
	}
	if s.asked.rules != 0 {
		delete(preset, OptionKey(s.blank, "rules"))
	}
	override(options, preset, s.options)
	s.options = preset
	return nil
}
