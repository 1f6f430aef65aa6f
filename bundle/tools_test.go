package bundle

import (
	"strings"
	"testing"
)

func TestToolName(t *testing.T) {
	const shortened = "mcp__enterprise_knowledge_base_search_documents_search__34wp66lp" // as Bun gives it
	long := strings.Repeat("search_documents_", 4) + "x"
	for key, want := range map[string]string{
		"Write - File":                           WriteFile,
		"writeFile":                              WriteFile,
		"search_web":                             WebSearch,
		"Copy_Path":                              "Copy_Path",
		"mcp:github":                             "mcp:github",
		"mcp:context7:query-docs":                "mcp__context7_query_docs",
		"MCP__context7__query-docs":              "mcp__context7_query_docs",
		"mcp:My-Git.Hub:createIssue":             "mcp__my_git_hub_createissue",
		"mcp:github:github_search":               "mcp__github_search",
		"mcp:github:github_github_x":             "mcp__github_github_x",
		"mcp:git:github_search":                  "mcp__git_github_search",
		"mcp__a__b__c":                           "mcp__a_b_c",
		"mcp:_é_:":                               "mcp__server_tool",
		"mcp:s:" + strings.Repeat("t", 57):       "mcp__s_" + strings.Repeat("t", 57),
		"mcp:enterprise-knowledge-base:" + long:  shortened,
		"mcp__enterprise_knowledge_base_" + long: shortened,
	} {
		if got := ToolName(key); got != want {
			t.Errorf("ToolName(%q) = %q, want %q", key, got, want)
		}
		if again := ToolName(want); again != want {
			t.Errorf("the real name %q, as a key, becomes %q", want, again)
		}
	}
}

func TestKindOf(t *testing.T) {
	for name, want := range map[string]Kind{
		Grep:        {Name: Grep, Paths: true, Texts: true},
		"mcp__a_b":  {Name: "mcp__a_b", Texts: true},
		"copy_path": {},
	} {
		if got := KindOf(name); got != want {
			t.Errorf("KindOf(%q) = %+v", name, got)
		}
	}
}

func TestWildcardName(t *testing.T) {
	for key, want := range map[string]string{
		"mcp:github:*":                           "mcp__github_*",
		"MCP__GitHub__*":                         "mcp__github_*",
		"mcp__github_*":                          "mcp__github_*",
		"mcp:my-wiki:get-*":                      "mcp__my_wiki_get_*",
		"mcp:wiki:get*":                          "mcp__wiki_get*",
		"mcp:slack:slack_list_*":                 "mcp__slack_list_*",
		"mcp:git*":                               "mcp__git*",
		"mcp:*":                                  "mcp__*",
		"mcp:*:*":                                "mcp__*",
		"mcp:*:get_*":                            "",
		"mcp:a:b":                                "",
		"term*":                                  "",
		"*":                                      "",
		"mcp:s:" + strings.Repeat("t", 57) + "*": "",
	} {
		if got, ok := WildcardName(key); ok != (want != "") || ok && got != want {
			t.Errorf("WildcardName(%q) = %q, %v, want %q", key, got, ok, want)
		}
	}
}
