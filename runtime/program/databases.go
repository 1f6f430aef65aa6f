package program

var postgresOptions = options{
	{"-h --host -p --port -U --username --maintenance-db -O --owner -T --template -E -F --format -j --jobs -n --schema " +
		"-t --table", Text},
	{"-d --dbname", Target}, {"-f --file", Write},
}

// databaseTools look after databases. The clients that run statements are among the languages.
var databaseTools = programs{
	{
		Name: "dropdb", Does: DestroyData, Says: "deletes the database", Operands: targets,
		Options: options{{"-h --host -p --port -U --username --maintenance-db", Text}}, Example: "dropdb shop => destroy_data shop",
	},
	{
		Name: "dropuser pg_dropcluster pg_resetwal", Does: DestroyData, Operands: targets, Options: postgresOptions,
		Example: "dropuser ada => destroy_data ada",
	},
	{Name: "createdb createuser pg_isready pg_config pg_lsclusters pg_controldata vacuumdb reindexdb", Operands: texts},
	{
		Name: "pg_dump pg_dumpall", Operands: texts, Options: postgresOptions,
		Example: "pg_dump shop -f ~/shop.sql => change_outside ~/shop.sql",
	},
	{Name: "neo4j-admin", Does: RunUnknown, Operands: texts, Modes: programs{
		{
			Name: "--overwrite-destination --force", Does: DestroyData, Says: "replaces a database",
			Example: "neo4j-admin database load --overwrite-destination shop => destroy_data neo4j-admin, run_unknown neo4j-admin",
		},
	}},
	{Name: "pg_restore", Does: RunUnknown, Operands: inputs, Options: postgresOptions, Modes: programs{
		{
			Name: "-c --clean", Does: DestroyData, Says: "replaces the tables of",
			Example: "pg_restore -c -d shop shop.dump => destroy_data shop, run_unknown pg_restore",
		},
		{Name: "-l --list", Does: DryRun},
	}},
	{
		Name: "initdb postgres mysqld mongod redis-server valkey-server pg_basebackup mysqldump mariadb-dump mongodump mongoexport " +
			"mysqlshow mongostat sqldiff",
		Does: Builds,
	},
	{Name: "pg_ctl pg_ctlcluster", Operands: texts, Modes: programs{
		{Name: "stop restart kill", Does: StopProcess, Says: "stops the database", Example: "pg_ctl stop => stop_process pg_ctl"},
	}},
	{Name: "pgbench", Does: RunUnknown, Operands: targets, Modes: programs{
		{
			Name: "-i --initialize", Does: DestroyData, Says: "replaces the benchmark's tables in",
			Example: "pgbench -i shop => destroy_data shop, run_unknown pgbench",
		},
	}},
	{
		Name: "mysqladmin mariadb-admin", Operands: texts,
		Options: options{{"-h --host -P --port -u --user -S --socket", Text}, {"-p --password", Attached | Text}, {"-f --force", 0}},
		Modes: programs{
			{Name: "drop", Does: DestroyData, Says: "deletes a database", Example: "mysqladmin drop shop => destroy_data mysqladmin"},
			{
				Name: "shutdown kill", Does: StopProcess, Says: "stops the database",
				Example: "mysqladmin shutdown => stop_process mysqladmin",
			},
			{Name: "password", Does: ChangeSecret, Example: "mysqladmin password => change_secret mysqladmin"},
		},
	},
	{Name: "mongorestore mongoimport mysqlimport", Does: RunUnknown, Options: options{{"-d --db", Target}}, Modes: programs{
		{
			Name: "--drop --delete", Does: DestroyData, Says: "replaces the data of",
			Example: "mongorestore --drop --db shop => destroy_data shop, run_unknown mongorestore",
		},
	}},
	{Name: "cockroach clickhouse snow", Syntax: Grouped, Does: RunUnknown, Sub: programs{
		{
			Name: "sql client local", Traits: Interpreter, Language: OtherSQL, Does: Nothing,
			Options: options{
				{"-e --execute -q --query", Code}, {"-f --file --filename", Read | Runs}, {"-d --database", Target},
				{"--url --host -c --connection", Text},
			},
			Example: "cockroach sql -e 'DROP TABLE orders' => destroy_data orders",
		},
		looks,
		{
			Name: "drop", Does: ChangeRemote | DestroyData, Operands: operands{Text, Target},
			Example: "snow object drop table orders => change_remote snow drop, destroy_data orders",
		},
	}},

	// Hosted databases.
	{
		Name: "turso pscale neon neonctl", Syntax: Grouped, Does: Maybe | ChangeRemote,
		Example: "turso db frobnicate => change_remote? turso, run_unknown turso db",
		Sub: programs{
			looks,
			{
				Name: "shell", Traits: Interpreter, Language: OtherSQL, Does: Nothing, Operands: operands{Target, Code},
				Example: "turso db shell shop 'DROP TABLE orders' => destroy_data shop",
			},
			{
				Name: "tokens connection-string cs password", Does: ReadSecret, Operands: texts,
				Example: "turso db tokens create shop => read_secret! turso tokens",
			},
			{
				Name: "destroy delete reset restore", Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "turso db destroy shop => change_remote turso destroy, destroy_data shop",
			},
			hostLogins, hostChanges,
		},
	},

	// Queues and other stores.
	{
		Name: "kafka-topics kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh kafka-configs kafka-configs.sh " +
			"kafka-acls kafka-acls.sh",
		Operands: texts, Options: options{{"--topic --group", Target}, {"--bootstrap-server", Context}},
		Modes: programs{
			{
				Name: "--delete --reset-offsets", Does: ChangeRemote | DestroyData,
				Example: "kafka-topics --delete --topic orders => change_remote kafka-topics, destroy_data orders",
			},
			{
				Name: "--create --alter --add --remove", Does: ChangeRemote,
				Example: "kafka-topics --create --topic orders => change_remote kafka-topics",
			},
			dryRun,
		},
	},
	{
		Name: "kafka-delete-records kafka-delete-records.sh", Does: ChangeRemote | DestroyData, Operands: texts,
		Example: "kafka-delete-records => change_remote kafka-delete-records, destroy_data kafka-delete-records",
	},
	{Name: "rabbitmqctl rabbitmqadmin rpk nats etcdctl influx nodetool", Syntax: Grouped, Does: RunUnknown, Sub: programs{
		{Name: looking + " list_* cluster_status health consume", Does: Nothing, Operands: texts},
		{
			Name: "del delete rm purge reset force_reset delete_* purge_* decommission removenode assassinate clearsnapshot " +
				"truncatehints",
			Does: DestroyData, Operands: targets, Example: "rabbitmqctl del orders => destroy_data orders",
		},
	}},
}
