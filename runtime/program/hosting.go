package program

var hostLogins = Program{
	Name: "login logout switch", Traits: Quiet, Does: ChangeSystem, Operands: texts,
	Example: "vercel login => change_system vercel login",
}

var hostChanges = Program{
	Name: "deploy up publish redeploy rollback promote restart scale create add set unset update put import upload start stop " +
		"remove rm delete destroy down",
	Does: ChangeRemote, Operands: texts, Example: "fly deploy => change_remote fly",
}

var hosting = programs{
	{
		Name: "vercel vc", Syntax: Shared, Does: ChangeRemote, Operands: listed,
		Options: options{
			{"--prod --production", Context | Flag}, {"--target", Context}, {"--cwd", Dir},
			{"-t --token -S --scope -e --env -b --build-env", Text}, {"-y --yes --prebuilt", 0},
		},
		Example: "vercel --prod => change_remote vercel prod",
		Sub: programs{
			{Name: looking + " logs", Does: Nothing, Operands: texts},
			{Name: "dev build link init", Does: Builds, Operands: texts},
			{
				Name: "pull", Does: ChangeSecret, Says: "writes the project's secrets to a file",
				Example: "vercel pull => change_secret vercel pull",
			},
			hostLogins,
			{
				Name: "env", Does: ChangeRemote, Operands: operands{Text, Text, Context},
				Example: "vercel env rm API_KEY production => change_remote vercel production",
				Sub: programs{
					{Name: "ls list", Does: Nothing, Operands: texts},
					{
						Name: "pull", Does: ChangeSecret, Says: "writes the project's secrets to a file", Operands: texts,
						Example: "vercel env pull => change_secret vercel env pull",
					},
				},
			},
			{
				Name: "project projects domains dns certs alias teams integration blob git", Does: ChangeRemote, Operands: texts,
				Example: "vercel project add shop => change_remote vercel project",
				Sub: programs{
					looks,
					{
						Name: "rm remove del", Does: ChangeRemote | DestroyData, Operands: targets,
						Example: "vercel project rm shop => change_remote vercel project rm, destroy_data shop",
					},
				},
			},
			{
				Name: "remove rm", Does: ChangeRemote | DestroyData, Says: "deletes the deployments of", Operands: targets,
				Example: "vercel remove shop => change_remote vercel remove, destroy_data shop",
			},
		},
	},
	{
		Name: "netlify ntl", Syntax: Shared, Does: Maybe | ChangeRemote, Operands: texts,
		Options: options{{"-p --prod", Context | Flag}, {"-s --site --context --alias", Context}, {"-d --dir", List}},
		Example: "netlify api createSite => change_remote? netlify",
		Sub: programs{
			{Name: looking + " watch logs logs:* status:* sites:list functions:list blobs:list", Does: Nothing, Operands: texts},
			{Name: "dev build serve link unlink functions:serve functions:build functions:create", Does: Builds, Operands: texts},
			{Name: "env:list env:get", Does: ReadSecret, Operands: texts, Example: "netlify env:list => read_secret! netlify env:list"},
			{
				Name: "sites:delete blobs:delete", Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "netlify sites:delete shop => change_remote netlify sites:delete, destroy_data shop",
			},
			{
				Name: "deploy env:* sites:* init", Does: ChangeRemote, Operands: texts,
				Example: "netlify deploy --prod => change_remote netlify prod",
			},
			hostLogins,
		},
	},
	{
		Name: "fly flyctl", Syntax: Shared | Grouped, Does: Maybe | ChangeRemote, Context: "$FLY_APP @fly",
		Options: options{{"-a --app", Context}, {"-c --config", ContextFile}, {"-o --org -r --region -t --access-token", Text}},
		Example: "fly -a shop-prod machine clone => change_remote? fly shop-prod, run_unknown fly machine",
		Sub: programs{
			{Name: looking + " logs doctor releases platform validate docs ping proxy", Does: Nothing, Operands: texts},
			{Name: "token", Does: ReadSecret | Severe, Example: "fly auth token => read_secret! fly token"},
			{
				Name: "ssh console connect", Does: RemoteShell | ChangeRemote, Operands: texts,
				Example: "fly ssh console => change_remote fly, remote_shell fly ssh",
			},
			{
				Name: "destroy", Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "fly volumes destroy vol_1 => change_remote fly, destroy_data vol_1",
			},
			hostLogins, hostChanges,
		},
	},
	{
		Name: "heroku", Syntax: Shared, Does: ChangeRemote, Context: "$HEROKU_APP", Operands: texts,
		Options: options{{"-a --app -r --remote", Context}},
		Example: "heroku ps:scale web=0 -a shop-prod => change_remote heroku shop-prod",
		Sub: programs{
			{
				Name: looking + " apps ps logs releases addons domains buildpacks pipelines access features regions teams certs " +
					"drains maintenance pg pg:ps pg:backups pg:diagnose local *:info *:list *:whoami releases:output",
				Does: Nothing, Operands: texts,
			},
			{
				Name: "config config:get auth:token pg:credentials:url redis:credentials", Does: ReadSecret | Severe, Operands: texts,
				Example: "heroku config => read_secret! heroku config",
			},
			{
				Name: "run run:* ps:exec", Traits: Elsewhere, Does: RemoteShell | ChangeRemote, Operands: operands{Joined},
				Example: "heroku run ls => change_remote heroku, remote_shell heroku run",
			},
			{
				Name: "pg:psql psql", Traits: Interpreter, Language: Postgres, Does: Nothing, Operands: targets,
				Options: options{{"-c --command", Code}, {"-f --file", Read | Runs}},
				Example: "heroku pg:psql -c 'DROP TABLE orders' => destroy_data orders",
			},
			{
				Name: "apps:destroy destroy apps:delete addons:destroy pg:reset pg:backups:restore pg:backups:delete pg:copy " +
					"pg:push",
				Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "heroku apps:destroy shop => change_remote heroku, destroy_data shop",
			},
			hostLogins,
		},
	},
	{
		Name: "wrangler", Syntax: Shared | Grouped, Does: Maybe | ChangeRemote, Context: "$CLOUDFLARE_ENV",
		Options: options{{"-e --env", Context}, {"-c --config", List}, {"--remote", 0}},
		Example: "wrangler triggers frobnicate => change_remote? wrangler, run_unknown wrangler triggers",
		Modes:   programs{dryRun},
		Sub: programs{
			{Name: looking + " tail docs check download export", Does: Nothing, Operands: texts},
			{Name: "dev types init build", Does: Builds, Operands: texts},
			{
				Name: "execute", Language: OtherSQL, Does: Nothing, Operands: targets,
				Options: options{{"--command", Code}, {"--file", Read | Runs}},
				Example: "wrangler d1 execute shop --command 'DROP TABLE orders' => destroy_data shop",
				Modes: programs{
					{
						Name: "--remote", Does: Maybe | ChangeRemote,
						Example: "wrangler d1 execute shop --remote --command 'SELECT 1' => change_remote? wrangler",
					},
				},
			},
			{Name: "apply", Does: RunUnknown, Says: "applies migrations", Operands: texts, Modes: programs{
				{
					Name: "--remote", Does: ChangeRemote,
					Example: "wrangler d1 migrations apply shop --remote => change_remote wrangler, run_unknown wrangler apply",
				},
			}},
			{
				Name: "delete restore", Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "wrangler d1 delete shop => change_remote wrangler, destroy_data shop",
			},
			hostLogins, hostChanges,
		},
	},
	{
		Name: "firebase", Syntax: Shared, Does: ChangeRemote, Context: "@firebase", Operands: texts,
		Options: options{{"-P --project", Context}, {"--only --except --token", Text}},
		Example: "firebase deploy --only hosting => change_remote firebase",
		Modes:   programs{dryRun},
		Sub: programs{
			{Name: "help *:list *:log *:get *:sdkconfig firestore:indexes", Does: Nothing, Operands: texts},
			{Name: "init serve emulators:start emulators:export", Does: Builds, Operands: texts},
			{Name: "emulators:exec", Does: Builds, Operands: operands{Script}},
			{Name: "use", Traits: Switches, Does: Nothing, Operands: operands{Switch}},
			{
				Name: "functions:secrets:access login:ci auth:export", Does: ReadSecret | Severe, Operands: texts,
				Example: "firebase functions:secrets:access API_KEY => read_secret! firebase functions:secrets:access",
			},
			{
				Name:   "firestore:delete firestore:databases:delete database:remove database:set hosting:sites:delete",
				Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "firebase firestore:delete users => change_remote firebase, destroy_data users",
			},
			hostLogins,
		},
	},
	{
		Name: "supabase", Syntax: Shared | Grouped, Does: Maybe | ChangeRemote, Context: "$SUPABASE_PROJECT_ID @supabase",
		Options: options{{"--project-ref", Context}, {"--workdir", Dir}, {"--db-url", Text}, {"--debug --local", 0}},
		Example: "supabase sso frobnicate => change_remote? supabase, run_unknown supabase sso",
		Modes:   programs{dryRun},
		Sub: programs{
			{Name: looking + " diff lint test services", Does: Nothing, Operands: texts},
			{Name: "init start link unlink gen new pull dump serve download squash", Does: Builds, Operands: texts},
			{Name: "stop", Does: Nothing, Modes: programs{
				{
					Name: "--no-backup", Does: DestroyData, Says: "deletes the local database",
					Example: "supabase stop --no-backup => destroy_data supabase stop",
				},
			}},
			{Name: "up", Does: RunUnknown, Says: "applies migrations", Modes: programs{
				{
					Name: "--linked --db-url", Does: ChangeRemote,
					Example: "supabase migration up --linked => change_remote supabase, run_unknown supabase up",
				},
			}},
			{
				Name: "reset down", Traits: Destructive, Does: DestroyData, Says: "empties the database",
				Example: "supabase db reset => destroy_data supabase reset",
				Modes: programs{
					{
						Name: "--linked --db-url", Does: ChangeRemote,
						Example: "supabase db reset --linked => change_remote supabase, destroy_data supabase reset",
					},
				},
			},
			{Name: "push repair", Does: ChangeRemote, Operands: texts, Example: "supabase db push => change_remote supabase"},
			{
				Name: "delete rm", Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "supabase projects delete shop => change_remote supabase, destroy_data shop",
			},
			{Name: "api-keys", Does: ReadSecret | Severe, Example: "supabase projects api-keys => read_secret! supabase api-keys"},
			hostLogins, hostChanges,
		},
	},
	{
		Name: "railway render koyeb kamal dokku convex modal surge gh-pages deployctl shopify", Syntax: Shared | Grouped,
		Does: Maybe | ChangeRemote, Options: options{{"-e --environment --env -d --destination", Context}, {"--prod", Context | Flag}},
		Example: "railway connect => change_remote? railway, run_unknown railway connect",
		Sub: programs{
			{Name: looking + " logs details codegen check docs", Does: Nothing, Operands: texts},
			{Name: "dev build link init serve", Does: Builds, Operands: texts},
			{
				Name: "variables vars", Does: Maybe | ReadSecret, Operands: texts,
				Example: "railway variables => read_secret? railway variables",
				Modes: programs{
					{
						Name: "--set set delete", Does: ChangeRemote,
						Example: "railway variables --set A=1 => change_remote railway variables, read_secret? railway variables",
					},
				},
			},
			hostLogins, hostChanges,
		},
	},
}
