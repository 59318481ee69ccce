package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/examples/internal/painting"
)

// In a plan, # is wall, T a torch on one, x a crate, @ the hero, s a slime and b a bat.
const cellar = `
##############################
###T####T#######T######T######
#...........##...............#
#...........##.....s.....xx..#
#..xx.......##............x..#
#...x........................#
#.......................s....#
#.....@.........s............#
#...........##...............#
#...........##....###T##.....#
#x..........#T....#.......s..#
####T...###T#.....#..........#
#.................#..b.......#
#..s.........xx..............#
#.......s....x...........s..x#
#x.........................xx#
##############################`

const vault = `
################################
####T######T########T######T####
#..............................#
#..b.....x...........x......b..#
#.....##.......s........##.....#
#.....T#................#T.....#
#..s........................s..#
#...........x......x...........#
#..............@...............#
#..............................#
#...........x......x...........#
#.....##................##.....#
#.s...T#................#T...s.#
#..............................#
#.......b......s.......b.......#
#xx..........................xx#
################################`

// The tiles, in order.
const (
	floor = iota
	crackedFloor
	wallTop
	wallFace
	crate
	torch     // and its two further frames
	tileCount = torch + 3
)

func paintTile(p painting.Pen, tile int) {
	switch tile {
	case floor, crackedFloor, crate:
		p.Box(0, 0, cell, cell, 0x322a40)
		p.Round(0, 0, cell-1, cell-1, 2, 0x3a3248)
	case wallTop:
		p.Box(0, 0, cell, cell, 0x1c1628)
	default:
		p.Box(0, 0, cell, cell, 0x4c3a4c)
		for row := range 3 {
			for x := -4 * (row % 2); x < cell; x += 8 {
				p.Box(max(x, 0), 1+5*row, min(x+7, cell)-max(x, 0), 4, 0x6a5460)
			}
		}
	}
	switch {
	case tile == crackedFloor:
		p.Box(3, 5, 4, 1, 0x322a40)
		p.Box(6, 6, 3, 1, 0x322a40)
		p.Box(8, 7, 1, 4, 0x322a40)
	case tile == crate:
		p.Box(0, 0, cell, cell, 0x402818)
		p.Box(1, 1, 14, 14, 0x98683c)
		p.Box(3, 3, 10, 10, 0x704828)
		for i := range 9 {
			p.Box(3+i, 11-i, 2, 2, 0x98683c)
		}
	case tile >= torch:
		sway := tile - torch - 1
		p.Box(7, 9, 2, 5, 0x402818)
		p.Round(5, 4, 6, 6, 3, 0xff8828)
		p.Box(7+sway, 1+sway*sway, 2, 4, 0xff8828)
		p.Box(7, 6-sway*sway, 2, 3, 0xfff0a0)
	}
}

func (out files) maps() {
	out["tiles.png"] = strip(tileCount, paintTile)
	out["tiles.tsx"] = fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="%d" columns="%[1]d">
 <image source="tiles.png" width="%d" height="16"/>
 <tile id="%d" type="solid"/>
 <tile id="%d" type="solid"/>
 <tile id="%d" type="solid"/>
 <tile id="%d" type="solid">
  <animation><frame tileid="%[6]d" duration="120"/><frame tileid="%d" duration="120"/><frame tileid="%d" duration="120"/></animation>
 </tile>
</tileset>
`, tileCount, tileCount*cell, wallTop, wallFace, crate, torch, torch+1, torch+2)
	out["cellar.tmx"] = tmx("The Cellar", false, cellar)
	out["vault.tmx"] = tmx("The Cold Vault", true, vault)
}

func tileAt(rows []string, x, y int) int {
	switch mark := rows[y][x]; {
	case mark == 'T':
		return torch
	case mark == 'x':
		return crate
	case mark == '#' && y+1 < len(rows) && !strings.ContainsRune("#T", rune(rows[y+1][x])):
		return wallFace
	case mark == '#':
		return wallTop
	case (x*x+3*y*y+x*y)%7 == 1:
		return crackedFloor
	}
	return floor
}

func tmx(title string, frozen bool, plan string) []byte {
	const monster = `<properties><property name="health" type="int" value="%d"/><property name="speed" type="float" value="%d"/><property name="blood" type="color" value="#ff%06x"/></properties>`
	kinds := map[rune]struct{ name, properties string }{
		'@': {"hero", ""},
		's': {"slime", fmt.Sprintf(monster, 4, 28, 0x80f070)},
		'b': {"bat", fmt.Sprintf(monster, 2, 55, 0xd090ff)},
	}
	rows := strings.Fields(plan)
	var lines, objects []string
	for y, row := range rows {
		var ids []string
		for x, mark := range row {
			ids = append(ids, strconv.Itoa(1+tileAt(rows, x, y)))
			if kind, ok := kinds[mark]; ok {
				objects = append(objects, fmt.Sprintf(`  <object id="%d" name=%q type=%[2]q x="%d" y="%d">%s<point/></object>`,
					len(objects)+1, kind.name, x*cell+cell/2, y*cell+cell/2, kind.properties))
			}
		}
		lines = append(lines, strings.Join(ids, ","))
	}
	size := fmt.Sprintf(`width="%d" height="%d"`, len(rows[0]), len(rows))
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" %s tilewidth="16" tileheight="16" infinite="0" backgroundcolor="#1c1628">
 <properties><property name="title" value=%q/><property name="frozen" type="bool" value="%t"/></properties>
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer id="1" name="room" %[1]s>
  <data encoding="csv">
%[4]s
</data>
 </layer>
 <objectgroup id="2" name="actors">
%s
 </objectgroup>
</map>
`, size, title, frozen, strings.Join(lines, ",\n"), strings.Join(objects, "\n"))
}
