package program

import (
	"strings"

	"toolgate/runtime/wordlist"
)

// A Primary is a kind of word in the expression of find.
type Primary uint8

// The primaries: tests and options, then from FindPrint on the actions.
const (
	FindUnsure Primary = iota // a test that is not tried, such as -mtime
	FindName
	FindPath
	FindType
	FindTrue
	FindPrune
	FindMaxDepth
	FindMinDepth
	FindDepthFirst
	FindFollow
	FindPrint
	FindFormat // it prints more than the name
	FindSave   // it prints into a file
	FindExec
	FindDelete
)

var primaries = [...]struct {
	names  string
	kind   Primary
	values int
}{
	{"-name -iname", FindName, 1},
	{"-path -ipath -wholename -iwholename", FindPath, 1},
	{"-type", FindType, 1},
	{"-true -quit -xdev -mount -noleaf -daystart -nowarn -warn -ignore_readdir_race", FindTrue, 0},
	{"-prune", FindPrune, 0},
	{"-maxdepth", FindMaxDepth, 1},
	{"-mindepth", FindMinDepth, 1},
	{"-depth -d", FindDepthFirst, 0},
	{"-follow", FindFollow, 0},
	{"-print -print0", FindPrint, 0},
	{"-printf", FindFormat, 1},
	{"-ls", FindFormat, 0},
	{"-fprint -fprint0 -fls", FindSave, 1},
	{"-fprintf", FindSave, 2},
	{"-exec -execdir -ok -okdir", FindExec, 0},
	{"-delete", FindDelete, 0},
	{"-empty -false -readable -writable -executable -nouser -nogroup", FindUnsure, 0},
	{"-mtime -atime -ctime -Btime -mmin -amin -cmin -Bmin -used -newer -anewer -cnewer -samefile -inum -links " +
		"-size -perm -user -group -uid -gid -lname -ilname -xtype -fstype -flags " +
		"-regex -iregex -regextype", FindUnsure, 1},
}

// FindPrimary says what a word of find is, and how many values follow it.
func FindPrimary(word string) (kind Primary, values int, known bool) {
	if strings.HasPrefix(word, "-newer") && len(word) == len("-newerXY") {
		word = "-newer"
	}
	for _, primary := range primaries {
		if wordlist.Has(primary.names, word) {
			return primary.kind, primary.values, true
		}
	}
	return FindUnsure, 0, false
}
