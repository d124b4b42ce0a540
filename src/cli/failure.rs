//! How a command ends.

use std::io;

use crate::base::lang::{Lang, say};
use crate::cli::terminal::problems;
use crate::{Code, HostError, LoadError, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Undecided = 3,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .1.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Problems(ExitStatus, Vec<Problem>),
    /// Standard output could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Failure {
    /// A mistake in how the command was used.
    pub fn new(message: String) -> Failure {
        Problem::new(Code::Usage, message).into()
    }

    pub fn with_help(message: String, help: String) -> Failure {
        Problem::new(Code::Usage, message).with_help(Some(help)).into()
    }

    pub fn unreadable(message: String, help: Option<String>) -> Failure {
        Problem::new(Code::Unreadable, message).with_help(help).into()
    }

    pub fn unwritable(message: String, help: Option<String>) -> Failure {
        Problem::new(Code::Unwritable, message).with_help(help).into()
    }

    /// Tells the user, on standard error.
    pub fn report(self, lang: Lang) -> ExitStatus {
        match self {
            Failure::Problems(exit, problems) => {
                for problem in &problems {
                    problems::print(problem, lang);
                }
                exit
            }
            // A closed pipe means that the reader wants no more.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitStatus::Yes,
            Failure::Output(error) => {
                Failure::unwritable(say!(lang, CannotPrint, reason = error), None).report(lang)
            }
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Problems(ExitStatus::BadInput, vec![problem])
    }
}

impl From<Failure> for HostError {
    fn from(failure: Failure) -> HostError {
        Problem::new(Code::Usage, failure.to_string()).into()
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        Failure::Problems(ExitStatus::BadInput, error.problems().to_vec())
    }
}
