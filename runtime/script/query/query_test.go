package query

import (
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/script/scripttest"
)

var queryCases = map[program.Language][]string{
	program.Postgres: {
		"copy a from stdin;\nO'Brien\n\\.\ndrop table b; => deletes b; ?", "\\c shop\ntruncate a => deletes shop",
		"select 'drop table a' \\gexec => ? drop table a", "select 'a\ndrop table b => ? drop table b",
		"create function f() as $$ delete from a $$; select f() => ? delete from a",
		"select 'drop table a;', \"delete\", $$; truncate b$$ from c for update -- ; drop table d\n/* /* */ ; drop table e */ =>",
		"begin; explain delete from a; show all; commit =>", "select replace(a, 'b', 'c'), truncate(1) =>", `\dt+ a =>`, `\x \d a =>`,
		"DROP TABLE IF EXISTS public.\"Orders\" CASCADE => deletes public.Orders", "drop database shop => deletes shop",
		"select 1;TRUNCATE a => deletes a", "delete from a where id = 1 => deletes a", "update only a set b = 1 => deletes a",
		"with g as (delete from a returning *) select 1 => deletes a", "explain analyze delete from a => deletes a",
		"do $$ begin drop table a; end $$ => deletes a; ?", "alter table a drop column b => deletes a",
		`select 'a\'; drop table b => deletes b`, `select E'a\'; drop table b' =>`, `\x \\ drop table a => deletes a`,
		"alter table a drop constraint b, add foreign key (c) references d on delete cascade => ?", "drop index a => ?",
		"insert into a values (1) on conflict (b) do update set c = 1 => ?", "create function f() as $$ delete from a; $$ => ?",
		"select pg_terminate_backend(1) => ?", "select 1 into a => ?", "copy a to program 'b' => ?", `\! rm a => rm a`, `\o out => tee out`,
		`\copy a from b => ?`, `\copy a to 'b.csv' csv => tee b.csv; ?`, "select pg_read_file('a') => cat a; ?", "select 1 \\gexec => ?",
	},
	program.MySQL: {
		"use shop\ndrop table a => deletes shop", "DELIMITER $$\nselect 1$$drop table a$$ => deletes a",
		"use a; use `b`; delete from c; delete from d.e => deletes b; deletes d", "grant delete, update on a to b => ?",
		`select 'a\'; drop table b', "c;" # ; drop table d =>`, "select 1 --1; drop table a => deletes a", "show create table a\\G =>",
		"/*!50000 drop table `a` */ => deletes a", "select 1 into outfile 'a' => tee a; ?", "system ls => ls",
	},
	program.SQLite: {"# it's\ndrop table a; => deletes a", ".headers on\n.schema a\npragma table_info(a); =>", ".shell ls => ls", "pragma user_version = 1 => ?",
		".restore a => ?", "select readfile('a'), writefile('b', 'c') => cat a; tee b; ?"},
	program.OtherSQL: {
		`select 'a\'; drop table b; --' => deletes b`, "select 1\nGO\ndrop table a\ngo 2 => deletes a",
		"select 1\ntruncate table [dbo].[a] => deletes dbo.a", "if object_id('a') is not null drop table a => deletes a; ?",
		"create table a (b int)\ndelete a => deletes a; ?", "exec('drop table a') => ? drop table a, drop table a",
		"create proc p as delete from a\ngo\nselect 1 => ?",
	},
	program.Redis: {"GET a\nconfig get b =>", "FLUSHALL async => deletes redis", "del a => deletes a", "config set a b => ?"},
}

func TestQueries(t *testing.T) {
	for language, cases := range queryCases {
		scripttest.Check(t, cases, func(text string) script.Reading { return Read(language, text, "", &budget.Budget{}) })
	}
}

// What comes first is found, whatever follows it.
func FuzzRead(f *testing.F) {
	for _, cases := range queryCases {
		for _, text := range cases {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for language := range queryCases {
			if r := Read(language, "drop table a;"+text, "", &budget.Budget{}); language.IsSQL() && r.Facts == nil {
				t.Errorf("the first statement is lost in language %d", language)
			}
		}
	})
}
