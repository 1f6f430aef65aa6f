package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheManualsLinks(t *testing.T) {
	pages, linked := manual(t), map[string]bool{"../../README.md": true}
	links := regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	for page, text := range pages {
		for _, link := range links.FindAllStringSubmatch(prose(text), -1) {
			target, anchor := page, link[2]
			if strings.HasPrefix(link[1], "https://") {
				continue
			} else if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
				linked[target] = true
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
	for page := range pages {
		if !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}

// prose leaves out a page's blocks of code, in which "#" starts no heading.
func prose(page string) string {
	return regexp.MustCompile("(?ms)^```.*?^```").ReplaceAllString(page, "")
}

// anchors names a page's headings as GitHub does: "From toolgate 0.1" is from-toolgate-01.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(prose(page), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}
