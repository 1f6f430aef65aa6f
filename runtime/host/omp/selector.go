package omp

import (
	"strings"

	"toolgate/runtime/wordlist"
)

// file returns the file that a path names, less any selector, question, archive member or table. A file of the whole name wins.
func (m *mapper) file(name string) string {
	if !strings.ContainsAny(name, ":?") || m.exists(name) {
		return name
	}
	if outer, _, ok := container(name); ok {
		return outer
	}
	if image, query, _ := strings.Cut(name, "?"); strings.Contains("&"+query, "&q=") {
		return m.file(image)
	}
	return cutSelector(name)
}

// cutSelector drops a file's tail such as :5-9, :raw, or the two together.
func cutSelector(name string) string {
	name, last := cutLastSelector(name)
	if shorter, before := cutLastSelector(name); before != "" && (before == "raw") != (last == "raw") {
		return shorter
	}
	return name
}

// cutSelectors drops a URI's tail, which may have any number of them.
func cutSelectors(name string) string {
	for selector := "any"; selector != ""; {
		name, selector = cutLastSelector(name)
	}
	return name
}

func cutLastSelector(name string) (rest, selector string) {
	if at := strings.LastIndexByte(name, ':'); at > 0 {
		if tail := strings.ToLower(name[at+1:]); wordlist.Has("raw conflicts img", tail) || isRange(tail) {
			return name[:at], tail
		}
	}
	return name, ""
}

func isRange(tail string) bool {
	return strings.ContainsAny(tail, "0123456789") && strings.Trim(tail, "0123456789l,.+-") == ""
}

const (
	databaseTypes = ".sqlite .sqlite3 .db .db3"
	archiveTypes  = ".zip .jar .war .ear .apk .whl .ipa .xpi .vsix .nupkg .cbz .tar .tgz .tbz2 .tbz .txz .tzst .asar .rar .cbr .7z " +
		".iso .cab .cpio .rpm .ar .a .lib .deb .lzh .lha .arj .gz .bz2 .xz .zst .z .lzma"
)

// container splits app.zip:member, app.db:table and app.db?q=SQL.
func container(name string) (outer, inner string, ok bool) {
	for at, dot := 0, -1; at < len(name); at++ {
		switch c := name[at]; {
		case c == '.':
			dot = at
		case (c == ':' || c == '?') && dot >= 0:
			if kind := strings.ToLower(name[dot:at]); wordlist.Has(databaseTypes, kind) || c == ':' && wordlist.Has(archiveTypes, kind) {
				return name[:at], name[at+1:], true
			}
			dot = -1
		}
	}
	return "", "", false
}
