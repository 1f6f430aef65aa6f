package script

import (
	"fmt"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

var queryCases = map[program.Language][]string{
	program.Postgres: {
		"select 'drop table a;', \"delete\", $$; truncate b$$ from c for update -- ; drop table d\n/* /* */ ; drop table e */ =>",
		"begin; explain delete from a; show all; commit =>", "select replace(a, 'b', 'c'), truncate(1) =>", `\dt+ a =>`, `\x \d a =>`,
		"DROP TABLE IF EXISTS public.\"Orders\" CASCADE => destroy_data public.Orders", "drop database shop => destroy_data shop",
		"select 1;TRUNCATE a => destroy_data a", "delete from a where id = 1 => destroy_data a", "update only a set b = 1 => destroy_data a",
		"with g as (delete from a returning *) select 1 => destroy_data a", "explain analyze delete from a => destroy_data a",
		"do $$ begin drop table a; end $$ => destroy_data a; ?", "alter table a drop column b => destroy_data a",
		`select 'a\'; drop table b => destroy_data b`, `select E'a\'; drop table b' =>`, `\x \\ drop table a => destroy_data a`,
		"alter table a drop constraint b, add foreign key (c) references d on delete cascade => ?", "drop index a => ?",
		"insert into a values (1) on conflict (b) do update set c = 1 => ?", "create function f() as $$ delete from a; $$ => ?",
		"select pg_terminate_backend(1) => ?", "select 1 into a => ?", "copy a to program 'b' => ?", `\! rm a => rm a`, `\o out => tee out`,
		`\copy a from b => ?`, `\copy a to 'b.csv' csv => tee b.csv; ?`, "select pg_read_file('a') => cat a; ?", "select 1 \\gexec => ?",
	},
	program.MySQL: {
		`select 'a\'; drop table b', "c;" # ; drop table d =>`, "select 1 --1; drop table a => destroy_data a", "show create table a\\G =>",
		"/*!50000 drop table `a` */ => destroy_data a", "select 1 into outfile 'a' => tee a; ?", "system ls => ls",
	},
	program.SQLite: {".headers on\n.schema a\npragma table_info(a); =>", ".shell ls => ls", "pragma user_version = 1 => ?",
		".restore a => ?", "select readfile('a'), writefile('b', 'c') => cat a; tee b; ?"},
	program.OtherSQL: {`select 'a\'; drop table b; --' => destroy_data b`},
	program.Redis:    {"GET a\nconfig get b =>", "FLUSHALL async => destroy_data redis", "del a => destroy_data a", "config set a b => ?"},
	program.Mongo: {
		"db.a.find({b: 'drop()'}).limit(1) =>", "db.runCommand({ping: 1}) =>", "db.getCollection('a').deleteMany({}) => destroy_data a",
		"db.runCommand({dropDatabase: 1}) => destroy_data db; ?", "db.a.insertOne({}) => ?",
	},
}

func TestQueries(t *testing.T) {
	for language, cases := range queryCases {
		checkAll(t, cases, func(text string) Facts { return Query(language, text, "") })
	}
}

func TestMCP(t *testing.T) {
	for want, tools := range map[string]string{
		"": "github_get_issue gitlab_get_merge_request gitlab_merge_request_list github_list_deploy_keys github_pull_request_read " +
			"ui_dropdown hub_getissue hub_deployment_status vault_list_secrets " +
			"docs_search memory_delete_entities playwright_browser_close delete_get_page postgres_query",
		"post": "github_create_issue gitlab_create_merge_request github_add_issue_comment github_issue_write slack_post_message " +
			"jira_remove_label notion_update_page github_create_pull_request",
		"destroy_data": "db_dropdatabase wiki_delete_page cloud_run_delete_service neon_reset_branch " +
			"brave_search_delete_index s3_bucket_delete docker_prune_volumes",
		"change_remote": "hub_mergepullrequest github_merge_pull_request gitlab_merge_merge_request vercel_deploy " +
			"supabase_apply_migration stripe_create_refund aws_terminate_instance",
		"publish":     "npm_publish github_create_release",
		"read_secret": "vault_get_secret aws_get_secret_value",
		"push":        "github_push_files",
		"send_data":   "gmail_send_email drive_upload",
	} {
		for tool := range strings.FieldsSeq(tools) {
			got := describe(Facts{Effects: MCP(&op.Operation{Tool: "mcp__" + tool}, &budget.Budget{})})
			if kind, _, _ := strings.Cut(got, " "); kind != want {
				t.Errorf("%s: got %s, want %s", tool, got, want)
			}
		}
	}
	for tool, want := range map[string]string{"mcp__db_read_query": "destroy_data a", "mcp__docs_search": ""} {
		o := op.Operation{Tool: tool, Arguments: []string{"query"}, Inputs: []paths.Place{paths.Text("drop table a")}}
		if got := describe(Facts{Effects: MCP(&o, &budget.Budget{})}); got != want {
			t.Errorf("%s: got %s, want %s", tool, got, want)
		}
	}
}

var patchCases = []struct{ command, text, want string }{
	{"git apply", "--- a/x/y\t2024-01-01\r\n+++ b/x/y\r\n@@ -1,3 +1,3 @@\n --- a/z\n +++ b/z\n-a\n+b\n", "edit x/y"},
	{"git apply -p2 --directory=d", "--- /dev/null\n+++ b/x/y\n", "write d/y"},
	{"git apply -R", "--- /dev/null\n+++ \"b/\\056env\"\n", "delete .env"},
	{"git apply", "diff --git a/x y b/x y\nnew file mode 100644\ndiff --git a/z b/z\nold mode 100644\nnew mode 100755\n", "write x y, edit z"},
	{"git apply", "diff --git a/x b/y\nrename from x\nrename to y\ndiff --git a/.env b/z\ncopy from .env\ncopy to z\n",
		"move x, write y, read .env, write z"},
	{"patch", "*** old/x 2024-01-01 10:00:00\n--- new/y\n***************\n*** 1 ****\n--- 1 ----\n", "edit x, edit y"},
	{"patch -p0", "  --- /etc/x\n  +++ /etc/x\n", "edit /etc/x"},
}

func changesOf(command, text string) []Change {
	words := strings.Fields(command)
	changes, _ := Changes(new(program.Parse(words[0], words)), text)
	return changes
}

func TestPatches(t *testing.T) {
	roles := map[program.Role]string{program.Read: "read", program.Write: "write", program.Edit: "edit", program.Delete: "delete",
		program.Move: "move"}
	for _, c := range patchCases {
		var got []string
		for _, change := range changesOf(c.command, c.text) {
			got = append(got, fmt.Sprint(roles[change.Role], " ", change.Name))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s %q: got %q, want %s", c.command, c.text, got, c.want)
		}
	}
}
