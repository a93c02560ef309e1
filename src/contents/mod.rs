//! What a node is given inside strings: files and Secrets decoded, patches applied, certificates read.
