package player

import (
	"maps"
	"time"

	"github.com/retake-engine/retake/internal/engine/take"
)

// saveEvery spares the disk a game that saves in every tick.
const saveEvery = time.Second

// saves is what the game has saved in play, on its way to the user's folder.
type saves struct {
	unwritten take.Saved
	next      time.Time
}

// collectSaves takes what the last tick saved.
func (p *Player) collectSaves() {
	changed := p.run.TakeSaves()
	if len(changed) == 0 || !p.Saving {
		return
	}
	if p.saves.unwritten == nil {
		p.saves.unwritten = take.Saved{}
	}
	maps.Copy(p.saves.unwritten, changed)
}

// saveIfDue leaves what it cannot write for the next try.
func (p *Player) saveIfDue(now time.Time) {
	if len(p.saves.unwritten) == 0 || now.Before(p.saves.next) {
		return
	}
	p.saves.next = now.Add(saveEvery)
	if err := p.WriteSaves(); err != nil {
		p.session.Note("the game was not saved: " + err.Error())
	}
}

// WriteSaves writes what the game has saved and the disk lacks. Call it on the way out.
func (p *Player) WriteSaves() error {
	if len(p.saves.unwritten) == 0 {
		return nil
	}
	err := p.session.WriteSaved(p.saves.unwritten)
	if err == nil {
		p.saves.unwritten = nil
	}
	return err
}

// newestSaved returns the data that a restarted game starts with: it must not forget a high score and then write over it.
func (p *Player) newestSaved() take.Saved {
	if !p.Saving {
		return p.session.Script().Saved
	}
	newest := take.Saved{}
	saved, err := p.session.ReadSaved()
	if err != nil {
		p.session.Note(err.Error())
		saved = p.run.Script().Saved
	}
	maps.Copy(newest, saved)
	maps.Copy(newest, p.saves.unwritten)
	return newest
}
