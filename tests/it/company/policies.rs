//! The starter policy of the roll-out guide.

use crate::support::{REPOSITORY, Sandbox};

#[test]
fn the_starter_policy_decides_as_its_comments_say() {
    let (sandbox, policy) = (Sandbox::new(), format!("{REPOSITORY}/examples/company/policy.yaml"));
    for (decision, tool, arguments) in [
        ("allow", "filesystem.read_text_file", r#"{"path": "~/projects/a/README.md"}"#),
        ("allow", "filesystem.write_file", r#"{"path": "~/projects/a/.gitignore", "content": "/etc"}"#),
        ("allow", "filesystem.list_allowed_directories", "{}"),
        ("deny", "filesystem.read_text_file", r#"{"path": "~/projects/../.ssh/id_rsa"}"#),
        ("deny", "filesystem.read_text_file", r#"{"path": "notes.txt"}"#),
        ("deny", "filesystem.read_text_file", r#"{"path": "~/projects/a/.env.local"}"#),
        ("deny", "filesystem.read_multiple_files", r#"{"paths": ["~/projects/a", "/etc/passwd"]}"#),
        ("deny", "filesystem.move_file", r#"{"source": "~/projects/a", "destination": "~/.bashrc"}"#),
        ("deny", "filesystem.move_file", r#"{"source": "~/projects/.env", "destination": "~/projects/a"}"#),
        ("ask", "filesystem.write_file", r#"{"path": "~/projects/a/.git/hooks/pre-commit", "content": ""}"#),
        ("ask", "filesystem.move_file", r#"{"source": "~/projects/a", "destination": "~/projects/.mcp.json"}"#),
        ("allow", "git.git_diff_staged", r#"{"repo_path": "~/projects/a"}"#),
        ("ask", "git.git_commit", r#"{"repo_path": "~/projects/a", "message": "Fix"}"#),
        ("deny", "git.git_log", r#"{"repo_path": "/srv/payroll"}"#),
        ("allow", "fetch.fetch", r#"{"url": "https://docs.example.com/a"}"#),
        ("ask", "fetch.fetch", r#"{"url": "http://docs.example.com/a"}"#),
        ("ask", "fetch.fetch", r#"{"url": "https://example.com.other.example/"}"#),
        ("deny", "fetch.fetch", r#"{"url": "http://localhost:8080/admin"}"#),
        ("deny", "fetch.fetch", r#"{"url": "https://example.com@wiki.internal/"}"#),
        ("allow", "github.get_file_contents", r#"{"owner": "anyone", "repo": "a"}"#),
        ("allow", "github.issue_read", r#"{"owner": "anyone", "repo": "a"}"#),
        ("ask", "github.mark_all_notifications_read", "{}"),
        ("ask", "github.create_pull_request", r#"{"owner": "example-org", "repo": "a"}"#),
        ("deny", "github.push_files", r#"{"owner": "anyone", "repo": "a"}"#),
        ("deny", "github.create_gist", r#"{"content": "a", "public": true}"#),
        ("deny", "github.delete_repository", r#"{"owner": "example-org", "repo": "a"}"#),
    ] {
        let run = sandbox.run(["policy", "test", "--policy", &policy, tool, arguments]);
        assert!(run.stdout.starts_with(&format!("{decision}: policy rule")), "{tool} {arguments}: {run:?}");
    }
}
