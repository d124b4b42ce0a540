//! How a command ends.

use std::io;

use crate::{Code, HostError, Lang, LoadError, Problem};

use crate::base::lang::say;
use crate::cli::terminal::problems;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Undecided = 3,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .1.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Problems(Exit, Vec<Problem>),
    /// Standard output could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Failure {
    /// What was asked for cannot be done as it was asked.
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
    pub fn report(self, lang: Lang) -> Exit {
        match self {
            Failure::Problems(exit, problems) => {
                for problem in &problems {
                    problems::print(problem, lang);
                }
                exit
            }
            // Whoever was reading has seen enough.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Yes,
            Failure::Output(error) => {
                Failure::unwritable(say!(lang, CannotPrint, reason = error), None).report(lang)
            }
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Problems(Exit::BadInput, vec![problem])
    }
}

impl From<Failure> for HostError {
    fn from(failure: Failure) -> HostError {
        Problem::new(Code::Usage, failure.to_string()).into()
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        Failure::Problems(Exit::BadInput, error.problems().to_vec())
    }
}
