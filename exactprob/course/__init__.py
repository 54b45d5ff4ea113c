"""Work for a whole class: variants, grading and quizzes."""
