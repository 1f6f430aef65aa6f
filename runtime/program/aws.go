package program

var awsLooks = Program{
	Name: "describe-* list-* get-* batch-get-* head-* search-* lookup-* filter-* validate-* estimate-* simulate-* preview-* test-* " +
		"check-* select-* admin-get-* admin-list-* detect-* transact-get-* download-* generate-credential-report query " +
		"scan tail wait help start-query stop-query start-live-tail",
	Does: Nothing, Operands: texts,
}

var cloudDryRun = Program{Name: "--dry-run --dryrun --generate-cli-skeleton --what-if", Does: DryRun}

var bucketOptions = options{
	{"--exclude --include -x --acl --content-type --cache-control --storage-class --sse --metadata --expires", Text},
	{"--quiet --no-progress --only-show-errors", 0},
}

// bucketVerbs are those of aws s3, gsutil and gcloud storage.
var bucketVerbs = programs{
	{Name: "ls du stat hash help version", Does: Nothing, Operands: texts},
	{Name: "cat", Does: Fetches, Operands: texts},
	{
		Name: "presign signurl sign-url", Does: Maybe | ReadSecret, Operands: texts,
		Example: "aws s3 presign s3://assets/a => read_secret? aws s3 presign",
	},
	{
		Name: "cp", Traits: Stores, Does: Fetches, Given: Fetches | ChangeRemote,
		Operands: operands{Read | OrRemote | Many, Into | OrRemote | Subject}, Options: bucketOptions,
		Example: "aws s3 cp main.go s3://assets/ => change_remote aws, send_data assets",
		Modes:   programs{{Name: "-r -R --recursive", Traits: Recursive}},
	},
	{
		Name: "sync rsync", Traits: Recursive | Stores, Does: Fetches, Given: Fetches | ChangeRemote,
		Operands: operands{Read | OrRemote | Many, Into | OrRemote | Subject}, Options: bucketOptions,
		Example: "aws s3 sync docs s3://assets --delete => change_remote aws, destroy_data assets, send_data assets",
		Modes: programs{
			{
				Name:     "-d --delete --delete-unmatched-destination-objects",
				Operands: operands{Read | OrRemote | Many, Into | Delete | OrRemote | Subject},
			},
		},
	},
	{
		Name: "mv", Traits: Recursive, Does: Fetches | ChangeRemote, Operands: operands{Move | OrRemote | Many, Into | OrRemote},
		Options: bucketOptions, Example: "aws s3 mv s3://assets/a s3://assets/b => change_remote aws, send_data assets",
	},
	{
		Name: "rm rb", Traits: Destructive, Does: ChangeRemote | DestroyData, Says: "deletes the stored files of", Operands: targets,
		Options: bucketOptions, Example: "aws s3 rm s3://assets --recursive => change_remote aws, destroy_data assets",
	},
	{Name: "mb website", Does: ChangeRemote, Operands: texts, Example: "aws s3 mb s3://assets => change_remote aws"},
	{
		Name: "buckets objects acl iam cors lifecycle versioning setmeta defacl", Does: ChangeRemote, Operands: texts,
		Example: "gsutil acl set public-read gs://assets => change_remote gsutil",
		Sub: programs{
			{Name: "list describe get get-*", Does: Nothing, Operands: texts},
			{
				Name: "delete", Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "gcloud storage buckets delete gs://assets => change_remote gcloud, destroy_data assets",
			},
		},
	},
}

var aws = programs{
	{
		Name: "aws awslocal", Syntax: Shared | HelpLast, Context: "$AWS_PROFILE $AWS_DEFAULT_PROFILE $AWS_VAULT",
		Options: options{
			{"--profile", Context},
			{"--region --output --query --endpoint-url --color --ca-bundle --cli-read-timeout --cli-connect-timeout " +
				"--cli-binary-format", Text},
			{"--debug --no-cli-pager --no-paginate --no-verify-ssl --no-sign-request", 0},
		},
		Modes: programs{cloudDryRun},
		Sub: programs{
			{Name: "help"},
			{Name: "s3", Sub: bucketVerbs},
			{
				Name: "configure", Does: ChangeSystem, Operands: texts,
				Example: "aws configure set region eu-west-1 => change_system aws configure",
				Sub: programs{
					{Name: "list list-profiles", Does: Nothing},
					{Name: "get", Does: Nothing, Operands: texts, Modes: programs{
						{
							Name: "*secret* *token*", Does: ReadSecret | Severe,
							Example: "aws configure get aws_secret_access_key => read_secret! aws configure get",
						},
					}},
					{
						Name: "export-credentials", Does: ReadSecret | Severe,
						Example: "aws configure export-credentials => read_secret! aws configure export-credentials",
					},
				},
			},
			{Name: "login logout", Does: ChangeSystem, Example: "aws login => change_system aws login"},
			{Name: "[a-z]*", Sub: programs{
				{
					Name: "get-secret-value batch-get-secret-value get-login-password get-login get-authorization-token " +
						"get-session-token get-federation-token get-role-credentials get-token get-password-data " +
						"generate-db-auth-token assume-role* decrypt",
					Does: ReadSecret | Severe, Operands: texts,
					Example: "aws secretsmanager get-secret-value --secret-id db => read_secret! aws secretsmanager get-secret-value",
				},
				{
					Name:     "get-parameter get-parameters get-parameters-by-path get-parameter-history get-api-key get-api-keys",
					Operands: texts,
					Modes: programs{
						{
							Name: "--with-decryption --include-value --include-values", Does: ReadSecret | Severe,
							Example: "aws ssm get-parameter --name db --with-decryption => read_secret! aws ssm get-parameter",
						},
					},
				},
				{
					Name: "create-access-key", Does: ReadSecret | ChangeRemote,
					Example: "aws iam create-access-key => change_remote aws, read_secret! aws iam create-access-key",
				},
				{Name: "get-object get-export get-job-output", Does: Builds},
				{Name: "login logout update-kubeconfig", Does: ChangeSystem, Example: "aws sso login => change_system aws sso login"},
				{
					Name: "start-session execute-command send-command", Does: RemoteShell | ChangeRemote, Operands: texts,
					Options: options{{"--target --instance-ids --task", Host}},
					Example: "aws ssm start-session --target i-1 => change_remote aws, remote_shell i-1",
				},
				awsLooks,
				{
					Name: awsDeletes, Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: texts,
					Options: options{
						{"--table-name --bucket --db-instance-identifier --db-cluster-identifier --volume-id --snapshot-id " +
							"--file-system-id --stack-name --instance-ids --log-group-name --repository-name --queue-url " +
							"--secret-id", Target},
					},
					Example: "aws dynamodb delete-table --table-name orders => change_remote aws, destroy_data orders",
				},
				{Name: "[a-z]*", Does: ChangeRemote, Example: "aws --profile prod ec2 stop-instances => change_remote aws prod"},
			}},
		},
	},
	{
		Name: "aws-nuke cloud-nuke", Traits: Destructive, Does: ChangeRemote | DestroyData | Severe,
		Says: "deletes all that an account holds", Operands: texts,
		Example: "cloud-nuke aws => change_remote! cloud-nuke, destroy_data! cloud-nuke",
		Modes:   programs{{Name: "--dry-run inspect-aws", Does: DryRun}},
	},
	{
		Name: "gsutil", Context: "$CLOUDSDK_CORE_PROJECT @gcloud-project", Sub: bucketVerbs,
		Options: options{{"-o -h -u -i", Text}, {"-m -q", 0}},
	},
	{
		Name: "s3cmd s5cmd mc azcopy b2", Syntax: Grouped, Does: Maybe | ChangeRemote,
		Example: "s3cmd setacl s3://assets => change_remote? s3cmd, run_unknown s3cmd setacl",
		Sub: programs{
			{Name: "ls list info du stat tree find help version", Does: Nothing, Operands: texts},
			{
				Name: "cp put get sync mirror copy", Traits: Recursive | Stores, Does: Fetches,
				Operands: operands{Read | OrRemote | Many, Into | OrRemote},
				Example:  "s3cmd cp main.go s3://assets => send_data assets",
				Modes: programs{
					{
						Name:     "--delete --delete-removed --remove --delete-destination",
						Operands: operands{Read | OrRemote | Many, Into | Delete | OrRemote},
					},
				},
			},
			{
				Name: "rm rb del remove", Does: ChangeRemote | DestroyData, Says: "deletes the stored files of", Operands: targets,
				Example: "s3cmd rm s3://assets => change_remote s3cmd rm, destroy_data assets",
			},
		},
	},
	{
		Name: "rclone", Syntax: Shared,
		Options: options{{"--config", List}, {"--exclude --include --filter --transfers --bwlimit", Text}, {"-v -P --progress", 0}},
		Modes:   programs{shortDryRun},
		Sub: programs{
			{Name: "ls lsd lsl lsf lsjson tree size about check md5sum listremotes version help", Operands: texts},
			{Name: "cat", Does: Fetches, Operands: operands{Read | OrRemote}},
			{
				Name: "copy copyto", Traits: Recursive | Stores, Does: Fetches, Operands: operands{Read | OrRemote, Into | OrRemote},
				Example: "rclone copy docs drive:docs => send_data drive",
			},
			{
				Name: "sync bisync", Traits: Recursive | Stores, Does: Fetches,
				Operands: operands{Read | OrRemote, Into | Delete | OrRemote},
				Example:  "rclone sync docs drive:docs => destroy_data drive:docs, send_data drive",
			},
			{
				Name: "move moveto", Traits: Recursive, Does: Fetches, Operands: operands{Move | OrRemote, Into | OrRemote},
				Example: "rclone move docs drive:docs => send_data drive",
			},
			{
				Name: "delete deletefile purge rmdir rmdirs cleanup dedupe", Traits: Destructive, Does: DestroyData,
				Says: "deletes the stored files of", Operands: targets, Example: "rclone delete drive:docs => destroy_data drive:docs",
			},
			{
				Name: "mkdir touch link serve mount", Does: ChangeRemote, Operands: texts,
				Example: "rclone mkdir drive:docs => change_remote rclone mkdir",
			},
			{
				Name: "config", Does: ChangeSystem, Operands: texts, Example: "rclone config => change_system rclone config",
				Sub: programs{
					{Name: "show dump", Does: ReadSecret | Severe, Example: "rclone config show => read_secret! rclone config show"},
					{Name: "file paths", Does: Nothing},
				},
			},
		},
	},
}

// awsDeletes are the operations that take stored data with them.
const awsDeletes = "delete-db-instance delete-db-cluster delete-db-*snapshot delete-table delete-item delete-bucket delete-object " +
	"delete-objects delete-volume delete-snapshot delete-file-system delete-cluster delete-cache-cluster " +
	"delete-replication-group delete-database delete-log-group delete-log-stream delete-stream delete-queue purge-queue " +
	"delete-stack delete-backup* delete-recovery-point delete-repository batch-delete-* delete-secret delete-user-pool " +
	"schedule-key-deletion terminate-instances"
