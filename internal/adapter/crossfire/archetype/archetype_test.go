package archetype

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/world"
)

// read takes a file with semicolons for line ends.
func read(t *testing.T, entries ...string) *Table {
	t.Helper()
	table, err := Read(strings.NewReader(strings.ReplaceAll(strings.Join(entries, ";"), ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestALargeThingIsMadeOfItsParts(t *testing.T) {
	inn := read(t, "Object inn;face inn.x11;type 66;end", "More;Object inn_2;face inn.x11;x 1;move_block all;end").Of("inn.x11", 1)
	if inn.Fixture != world.Exit || inn.Size != (world.Pos{X: 2, Y: 1}) || !slices.Equal(inn.Blocked, []world.Pos{{X: 1}}) {
		t.Errorf("an inn is %+v", inn)
	}
}

func TestASharedFaceIsWhatMostOfItsArchetypesAre(t *testing.T) {
	table := read(t,
		"Object statue;face orc.111;move_block all;end",
		"Object idol;face orc.111;move_block walk;end",
		"Object orc_chief;face orc.111;monster 1;dam 9;exp 90;end",
		"Object orc;face orc.111;monster 1;dam 2;exp 10;end",
		"Object totem;face orc.111;move_block 1;end",
	)
	if n := table.Of("orc.111", 1); n.Name != "statue" {
		t.Errorf("among the scenery it is %+v", n)
	}
	if n := table.Of("orc.131", LivingLayer); n.Name != "orc" || !n.Monstrous() {
		t.Errorf("among the living it is %+v", n)
	}
}

func TestAGateBetweenItsFramesBlocks(t *testing.T) {
	table := read(t, "Object gate;face gate.111;type 91;end")
	if len(table.Of("gate.114", 1).Blocked) != 1 || len(table.Of("gate.111", 1).Blocked) != 0 {
		t.Error("a moving gate is open, or an open one is shut")
	}
}

func TestACreatureIsRatedByItsOwnFieldsAlone(t *testing.T) {
	n := read(t, "Object imp;face imp.111;monster 1;hp 10;resist_physical 50;speed -0.25;can_cast_spell 1;dam 3;arch sword;dam 50;end;end").Of("imp.111", LivingLayer)
	if n.HP != 20 || n.Menace != 0.75 || n.Damage != 3 {
		t.Errorf("an imp is %+v", n)
	}
}

func TestWithoutATableThingsAreGuessed(t *testing.T) {
	var none *Table
	if n := none.Of("dragon.111", LivingLayer); n.Role != Creature || n.Monstrous() || n.KnownFolk() {
		t.Errorf("a dragon is %+v", n)
	}
	if n := none.Of("sea.111", FloorLayer); len(n.Blocked) != 1 || n.Opaque {
		t.Errorf("the sea is %+v", n)
	}
	if n := none.Of("shop_mat.111", 1); n.Fixture != world.Till {
		t.Errorf("a mat is %+v", n)
	}
	if n := none.Of("rye_bread.111", ItemLayer); n.Role != Loose || n.Food == 0 || n.Kind() != "rye_bread" {
		t.Errorf("bread is %+v", n)
	}
}

func TestGearIsRatedAndNamesakesAreToldApart(t *testing.T) {
	const sword, mail = "type 15;client_type 101;weight 9;", "type 16;client_type 253;weight 9;body_torso -1;"
	table := read(t,
		"Object a;name sword;face bronze.111;"+sword+"body_arm -1;dam 4;last_sp 8;end",
		"Object b;name sword;face steel.111;"+sword+"body_arm -1;dam 8;last_sp 8;end",
		"Object maul;face maul.111;"+sword+"body_arm -1;dam 10;last_sp 19;item_power 2;end",
		"Object poleaxe;face poleaxe.111;"+sword+"body_arm -2;dam 18;end",
		"Object bottle;face bottle.111;type 15;client_type 611;weight 9;body_arm -1;dam 1;end",
		"Object chain;face chain.111;"+mail+"ac 4;resist_physical 30;last_sp 10;end",
		"Object plate;face plate.111;"+mail+"ac 5;resist_physical 40;last_sp 7;end",
		"Object barding;face barding.111;type 16;client_type 253;weight 9;body_dragon_torso -1;ac 9;end",
	)
	for _, want := range []struct {
		face, kind string
		gear       Gear
	}{
		{"bronze.111", "sword_dam3", Gear{Slot: "weapon", Damage: 3}},
		{"steel.111", "sword_dam5", Gear{Slot: "weapon", Damage: 5}},
		{"maul.111", "maul", Gear{Slot: "weapon", Damage: 2, Level: 2}},
		{"poleaxe.111", "poleaxe", Gear{}},
		{"bottle.111", "bottle", Gear{}},
		{"chain.111", "chain", Gear{Slot: "body", Armour: 50}},
		{"plate.111", "plate", Gear{Slot: "body", Armour: 45}},
		{"barding.111", "barding", Gear{}},
	} {
		if n := table.Of(want.face, ItemLayer); n.Kind() != want.kind || n.Gear != want.gear {
			t.Errorf("%s is %s, %+v", want.face, n.Kind(), n.Gear)
		}
	}
}

func TestGearIsNotTakenForAnArtefactThatBorrowsItsFace(t *testing.T) {
	const mail = "face plate.111;type 16;client_type 253;weight 9;body_torso -1;ac 5;"
	if n := read(t, "Object heirloom;"+mail+"item_power 9;end", "Object plate;"+mail+"value 200;end").Of("plate.111", ItemLayer); n.Name != "plate" {
		t.Errorf("it is %+v", n)
	}
}
