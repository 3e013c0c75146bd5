--liquibase formatted sql
--changeset pandora:1
create table orders (id int primary key);
